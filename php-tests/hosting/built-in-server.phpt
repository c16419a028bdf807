--TEST--
Under php -S, a timer calls back the server that made it, and another outlives that server
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$receiver = new Support\Receiver();
$port = free_port();
write_php('www/index.php', <<<PHP
    schedule_in(0, 'http://127.0.0.1:$port/handler.php', id: 'back');
    schedule_in('1 hour', '{$receiver->url('/later')}', id: 'later');
    echo PHP_SAPI;
    PHP);
write_php('www/handler.php', 'echo schedule_current()->timerId;');
$server = new Support\Process([PHP_BINARY, '-S', "127.0.0.1:$port", '-t', scratch('www')]);
wait_for_port($port);

show('page', Support\Response::fetch("http://127.0.0.1:$port/")->body);
show('handler', wait_for_runs('back')[0]->result);

$runtime = runtime_pid();
$server->stop();
show('the port is free', @stream_socket_server("tcp://127.0.0.1:$port") !== false);
schedule_trigger('later');
show('fired', $receiver->first('/later')->path);
show('same runtime', runtime_pid() === $runtime);
?>
--EXPECT--
page: "cli-server"
handler: "back"
the port is free: true
fired: "/later"
same runtime: true
