--TEST--
After kill -9 of the runtime, a command's processes end before its run is repeated
--FILE--
<?php

use Scheduler\Command;

require __DIR__ . '/../support/harness.inc';

$pids = scratch('pids');
schedule_in(0, new Command(['sh', '-c', 'sleep 600 & echo $$ $! >> "$0"; wait', $pids]), id: 'job');
$first = array_map(intval(...), explode(' ', wait_for_lines($pids)[0]));
kill_hard(runtime_pid());
wait_for_lines($pids, 2);
show('alive', array_map(is_alive(...), $first));
schedule_stop('job');
$runs = wait_for_runs('job', 2);
show('runs', [array_column($runs, 'outcome'), $runs[0]->id === $runs[1]->id]);
?>
--EXPECT--
alive: [false,false]
runs: [["interrupted","stopped"],true]
