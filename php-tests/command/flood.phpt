--TEST--
A flood of output is cut, takes no memory, and holds up no other run
--FILE--
<?php

use Scheduler\Command;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

$before = (int) proc_status(runtime_pid(), 'VmHWM');
schedule_in(0, new Command(['yes']), id: 'endless');
$run = run_once(new Command(['head', '-c', '30000000', '/dev/zero']));
show('finite', [$run->outcome, strlen($run->result)]);
schedule_stop('endless');
[$run] = wait_for_runs('endless');
show('endless', [$run->outcome, strlen($run->result)]);
show('memory is level', (int) proc_status(runtime_pid(), 'VmHWM') - $before < 12_000);

// It holds the pipe, but has left the group.
$pid = scratch('pid');
$run = run_once(new Command(['sh', '-c', 'setsid sh -c \'echo $$ > "$0"; exec sleep 100\' "$0" & until [ -s "$0" ]; do sleep 0.01; done', $pid]));
show('daemon', [$run->outcome, is_alive((int) lines($pid)[0])]);
kill_hard((int) lines($pid)[0]);
?>
--EXPECT--
finite: ["succeeded",8192]
endless: ["stopped",8192]
memory is level: true
daemon: ["succeeded",true]
