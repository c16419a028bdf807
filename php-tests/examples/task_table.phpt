--TEST--
The task table's daemon runs alone, and is stopped, disabled, redefined and killed; its report overlaps
--FILE--
<?php

use Scheduler\State;
use Support\Process;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/example.inc';

$folder = copy_example('task-table');
$main = function (string ...$arguments) use ($folder): string {
    $process = new Process([PHP_BINARY, "$folder/main.php", ...$arguments]);
    $process->wait() === 0 || print $process->output();
    return $process->output();
};
$logged = fn (string $text) => array_values(preg_grep("/$text/", lines("$folder/data/log")));
$start = fn (int $number) => wait_for(fn () => $logged('importer begins')[$number - 1] ?? null, "start $number");

$main();
$start(1);
wait_for(fn () => $logged('at row 800'));
show('importers after several occurrences', count($logged('importer begins')));
show('status', (bool) preg_match('/^importer .* running /m', $main('status')));

$main('stop', 'importer');
$start(2);
show('stopped for now', in_array('stopped', outcomes('importer'), true));

$ends = count($logged('importer ends'));
$main('disable', 'importer');
wait_for(fn () => count($logged('importer ends')) > $ends);
$main('apply');
let_timers_start(1.5);
show('disabled', [wait_for_state('importer', State::Paused)->id, count($logged('importer begins'))]);
$main('enable', 'importer');
$start(3);

write_file("$folder/tasks.php", str_replace('[100]', '[250]', file_get_contents("$folder/tasks.php")));
$main();
[, $pid, $text] = explode(' ', $start(4), 3);
show('redefined', $text);

kill_hard((int) $pid);
show('after kill -9', explode(' ', $start(5), 3)[2]);

wait_for(fn () => preg_match('/report begins[^|]*\|[^|]*report begins/', implode('|', $logged('report'))), 'an overlap');
wait_for(fn () => preg_match('/^report .* succeeded "report written"/m', $main('status')), 'a report');
$main('remove');
show('removed', timer_ids());
?>
--EXPECT--
importers after several occurrences: 1
status: true
stopped for now: true
disabled: ["importer",2]
redefined: "importer begins, in batches of 250"
after kill -9: "importer begins, in batches of 250"
removed: []
