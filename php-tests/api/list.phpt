--TEST--
A list gives each timer once, also while the loop re-arms them
--FILE--
<?php

use Scheduler\State;

require __DIR__ . '/../support/harness.inc';

const URL = 'http://127.0.0.1/';
schedule_fake();
schedule_batch(function (): void {
    foreach (range(1, 1200) as $number) {
        schedule_in($number, URL, "t$number", $number % 2 ? 'odd' : 'even');
    }
});

$list = schedule_list();
show('before rewind', $list->current()->id);
$ids = [];
foreach ($list as $index => $timer) {
    $ids[$index] = schedule_in(5000 + $index, URL, $timer->id, $timer->group);
}
show('in order, once', $ids === array_map(fn (int $number) => "t$number", range(1, 1200)));
show('at the end', [$list->valid(), $list->current()]);
show('again', iterator_count($list));
schedule_pause('t7');
show('filtered', [iterator_count(schedule_list('even')), timer_ids(state: State::Paused), timer_ids('none')]);
?>
--EXPECT--
before rewind: "t1"
in order, once: true
at the end: [false,null]
again: 1200
filtered: [600,["t7"],[]]
