--TEST--
The list is soonest first across pages, and can be filtered
--FILE--
<?php

use Scheduler\State;

require __DIR__ . '/../support/harness.inc';

$url = 'http://127.0.0.1:' . free_port();
$base = time() + 3600;
schedule_batch(function () use ($url, $base): void {
    foreach (range(2499, 0) as $n) {
        schedule_at($base + $n, $url, "t$n", $n % 2 ? 'odd' : 'even');
    }
});
$named = fn (array $numbers) => array_map(fn (int $n) => "t$n", $numbers);
show('all', timer_ids() === $named(range(0, 2499)));
show('a group', timer_ids('odd') === $named(range(1, 2499, 2)));
schedule_pause('t7');
show('a state', [timer_ids(state: State::Paused), timer_ids('even', State::Paused)]);

foreach (schedule_list('even') as $timer) {
    schedule_cancel($timer->id);
}
show('cancelled while listing', [timer_ids('even'), count(timer_ids())]);
?>
--EXPECT--
all: true
a group: true
a state: [["t7"],[]]
cancelled while listing: [[],1250]
