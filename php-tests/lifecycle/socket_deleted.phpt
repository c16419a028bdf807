--TEST--
New callers get through after the socket was deleted
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

schedule_in('1 hour', 'http://127.0.0.1:' . free_port(), 'kept');
unlink(scheduler_folder() . '/socket');
echo run_php('echo schedule_get("kept")->id, "\n";');
show('processes', count(scheduler_pids()));
?>
--EXPECT--
kept
processes: 2
