--TEST--
The runtime ends when its folder is removed, and the next call starts afresh
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

schedule_in('1 hour', 'http://127.0.0.1:' . free_port());
$pids = [runtime_pid(), supervisor_pid()];
remove(scheduler_folder());
wait_for_exit(...$pids);
show('folder', is_dir(scheduler_folder()));
show('timers', timer_ids());
?>
--EXPECT--
folder: false
timers: []
