--TEST--
Under php-cgi, a page ends without waiting for the runtime that it started, and its timers fire
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$receiver = new Support\Receiver();
$bootstrap = write_php('bootstrap.php', 'function sapi(): string { return PHP_SAPI; }');
$page = write_php('page.php', <<<PHP
    schedule_in('50ms', '{$receiver->url('/fired')}');
    schedule_in(0, new Scheduler\Call('sapi', bootstrap: '$bootstrap'), id: 'call');
    echo PHP_SAPI, ' ', \$_GET['name'];
    PHP);

// A web server reads until every copy of the pipe is closed, as `cat` does.
$cgi = new Support\Process(
    ['sh', '-c', '"$0" 2>&1 | cat', cgi_binary()],
    ['GATEWAY_INTERFACE' => 'CGI/1.1', 'REDIRECT_STATUS' => '200', 'REQUEST_METHOD' => 'GET']
        + ['SCRIPT_FILENAME' => $page, 'QUERY_STRING' => 'name=value'],
);
$cgi->wait();
show('page', explode("\r\n\r\n", $cgi->output())[1]);
show('fired', $receiver->first('/fired')->path);
show('the call ran in', json_decode(wait_for_runs('call')[0]->result));
?>
--EXPECT--
page: "cgi-fcgi value"
fired: "/fired"
the call ran in: "cli"
