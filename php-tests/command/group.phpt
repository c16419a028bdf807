--TEST--
Stop, timeout and a normal end leave nothing of a command's process group
--FILE--
<?php

use Scheduler\Command;

require __DIR__ . '/../support/harness.inc';

$start = function (string $id, string $script, ...$options): int {
    schedule_in(0, new Command(['sh', '-c', $script, 'sh', scratch($id)]), $id, ...$options);
    return (int) wait_for_lines(scratch($id))[0];
};
$report = function (string $id, int $child): void {
    [$run] = wait_for_runs($id);
    show($id, [$run->outcome, $run->result, is_alive($child)]);
};

$stubborn = $start('ignores SIGTERM', 'trap "" TERM; sleep 600 & echo $! > "$1"; wait');
schedule_stop('ignores SIGTERM');

$child = $start('stop', 'printf begun; sleep 600 & echo $! > "$1"; wait');
schedule_stop('stop');
$report('stop', $child);
$report('timeout', $start('timeout', 'sleep 600 & echo $! > "$1"; wait', timeout: 2));
$report('end', $start('end', 'sleep 600 & echo $! > "$1"'));

$tidy = 'trap "sleep 0.2; printf tidied; exit" TERM; echo $$ > "$0"; while :; do sleep 0.05; done 2>/dev/null';
$child = $start('child gets its grace', "sh -c '$tidy' \"\$1\" & wait");
schedule_stop('child gets its grace');
$report('child gets its grace', $child);

$report('ignores SIGTERM', $stubborn);
[$run] = wait_for_runs('ignores SIGTERM');
show('was given 10 s', seconds($run->finishedAt) - seconds($run->startedAt) >= 10);
show('zombies', child_pids(runtime_pid()));
?>
--EXPECT--
stop: ["stopped","begun",false]
timeout: ["timed_out","",false]
end: ["succeeded","",false]
child gets its grace: ["stopped","tidied",false]
ignores SIGTERM: ["stopped","",false]
was given 10 s: true
zombies: []
