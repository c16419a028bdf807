--TEST--
Targets that reset, babble, break off, trickle or never end cost one run and no memory
--EXTENSIONS--
sockets
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/raw_server.inc';
require __DIR__ . '/../support/runs.inc';

$before = (int) proc_status(runtime_pid(), 'VmHWM');
$ok = 'fwrite($client, "HTTP/1.1 200 OK\r\n");';
show_run('reset', run_once(raw_server(
    'socket_set_option(socket_import_stream($client), SOL_SOCKET, SO_LINGER, ["l_onoff" => 1, "l_linger" => 0]);'
)));
show_run('not HTTP', run_once(raw_server('fwrite($client, "SSH-2.0\r\n\r\n");')));
show_run('cut short', run_once(raw_server($ok . 'fwrite($client, "Content-Length: 9\r\n\r\nhalf");')));
show_run('endless head', run_once(raw_server($ok . 'while (@fwrite($client, "X: " . str_repeat("x", 9999) . "\r\n"));')));

$trickle = 'while (@fwrite($client, ".")) { usleep(10000); }';
show('trickling head', run_once(raw_server($ok . $trickle), '500ms')->outcome);
show('trickling body', run_once(raw_server($ok . 'fwrite($client, "\r\n");' . $trickle), '500ms')->outcome);

$run = run_once(raw_server($ok . 'fwrite($client, "\r\n"); while (@fwrite($client, str_repeat("x", 65536)));'));
show('endless body', [$run->outcome, strlen($run->result)]);
show('memory is level', (int) proc_status(runtime_pid(), 'VmHWM') - $before < 12_000);
?>
--EXPECTF--
reset: failed - No response from 127.0.0.1:%d: Connection reset by peer (os error 104)
not HTTP: failed - No response from 127.0.0.1:%d: invalid HTTP version parsed
cut short: failed 200 The response from 127.0.0.1:%d broke off: %s
endless head: failed - No response from 127.0.0.1:%d: message head is too large
trickling head: "timed_out"
trickling body: "timed_out"
endless body: ["succeeded",8192]
memory is level: true
