--TEST--
A call tells nothing to another user's process that listens in the runtime's place
--SKIPIF--
<?php

require __DIR__ . '/../support/harness.inc';

skip_unless_root();
?>
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

runtime_pid();
schedule_shutdown();
$socket = scheduler_folder() . '/socket';
$setModes = fn (int $mode) => array_map(fn (int $up) => chmod(dirname($socket, $up), $mode), [1, 2]);
$setModes(0777);
$stranger = start_php("\$server = stream_socket_server('unix://$socket'); echo \"listening\\n\";"
    . 'echo strlen(stream_get_contents(stream_socket_accept($server))), " bytes";', user: 'nobody');
$stranger->waitForOutput('listening');
$setModes(0700);

show_error(fn () => schedule_in(3600, 'http://127.0.0.1:1/'));
$stranger->wait();
show('the stranger', $stranger->output());
?>
--EXPECTF--
Scheduler\SchedulerException: %sits socket is served by another user%S
the stranger: "listening\n0 bytes"
