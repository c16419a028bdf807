--TEST--
history filters runs, and --follow prints each once, across a restart
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/cli.inc';

$receiver = new Support\Receiver();
$receiver->answer('/ok', body: "fine\nreally");
$receiver->answer('/gone', 410);
foreach ([['a', 'ok', 'one'], ['b', 'gone', 'one'], ['c', 'ok', 'two']] as [$id, $path, $group]) {
    wait_for_runs(schedule_in(0, $receiver->url("/$path"), $id, $group));
}
echo preg_replace('/^(now|.*? ago) +| +/m', ' ', cli('history'));
foreach ([['a'], ['-g', 'one'], ['--outcome', 'failed'], ['-n', '1']] as $filter) {
    show(implode(' ', $filter), array_column(cli_json('history', ...$filter), 'timerId'));
}

$follower = new Support\Process([...cli_program(), 'history', '-f', '-g', 'one', '-n', '2', '--json']);
$follower->waitForOutput('"timerId":"b"');
$ids = array_map(fn ($n) => "n$n", range(1, 600));
schedule_batch(fn () => array_map(fn ($id) => schedule_in(0, $receiver->url('/ok'), $id, 'one', lock: 'order'), $ids));
array_map(wait_for_runs(...), ['n200', 'n400', 'n600']);
schedule_shutdown();
wait_for_runs(schedule_in(0, $receiver->url('/ok'), 'other', 'two'));
schedule_in(0, $receiver->url('/ok'), 'last', 'one');
$follower->waitForOutput('"timerId":"last"');
$seen = array_map(fn ($line) => json_decode($line)->timerId, explode("\n", trim($follower->output())));
show('followed', $seen === ['a', 'b', ...$ids, 'last']);
?>
--EXPECTF--
STARTED TIMER ATTEMPT OUTCOME TOOK RESULT
 c 1 succeeded %s 200 fine\nreally
 b 1 failed %s HTTP 410 Gone
 a 1 succeeded %s 200 fine\nreally
a: ["a"]
-g one: ["b","a"]
--outcome failed: ["b"]
-n 1: ["c"]
followed: true
