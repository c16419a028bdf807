--TEST--
Calls go on through repeated kills, and each takes effect once
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$url = 'http://127.0.0.1:' . free_port();
$code = "
    while (!file_exists('stop')) {
        echo schedule_in('1 hour', '$url'), PHP_EOL;
    }";
$writers = [start_php($code), start_php($code), start_php($code)];
for ($kills = 0; $kills < 5; $kills++) {
    $stored = schedule_stats()['waiting'];
    wait_for(fn () => schedule_stats()['waiting'] > $stored + 20);
    $kills % 2 ? kill_scheduler() : kill_hard(runtime_pid());
}
touch(scratch('stop'));

$acknowledged = [];
foreach ($writers as $writer) {
    show('writer', $writer->wait());
    array_push($acknowledged, ...array_filter(explode("\n", $writer->output())));
}
show('lost', array_values(array_diff($acknowledged, timer_ids())));
show('extra', count(timer_ids()) - count($acknowledged));
?>
--EXPECT--
writer: 0
writer: 0
writer: 0
lost: []
extra: 0
