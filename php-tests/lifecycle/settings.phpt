--TEST--
The runtime remembers a setting until a process sets it again
--FILE--
<?php

use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
$inFlight = function (string $path) use ($receiver): int {
    $receiver->hang($path);
    schedule_batch(fn () => array_map(fn () => schedule_in(0, $receiver->url($path), group: $path), range(1, 8)));
    let_timers_start();
    $running = schedule_group($path)->stats()['running'];
    schedule_group($path)->clear();
    wait_for(fn () => schedule_stats()['running'] === 0);
    return $running;
};

run_php('schedule_stats();', ['scheduler.max_per_host' => 2]);
show('set by another process', $inFlight('/a'));
kill_scheduler();
show('after a restart', $inFlight('/b'));
run_php('schedule_stats();', ['scheduler.max_per_host' => 5]);
show('set again', $inFlight('/c'));
?>
--EXPECT--
set by another process: 2
after a restart: 2
set again: 5
