--TEST--
Occurrences that pass during a pause run once, all, or not at all
--FILE--
<?php

use Scheduler\Missed;
use Scheduler\State;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
schedule_group('default')->pause();
$first = time() + 3;
$expression = implode(',', array_map(fn (int $n) => ($first + $n) % 60, [0, 1, 2])) . ' * * * * *';
schedule_batch(function () use ($receiver, $expression): void {
    foreach (Missed::cases() as $missed) {
        schedule_cron($expression, $receiver->url("/$missed->value"), $missed->value, missed: $missed);
    }
});
let_timers_start($first + 2.1 - microtime(true));
schedule_group('default')->resume();

foreach (Missed::cases() as $missed) {
    wait_for(function () use ($missed, $first): bool {
        $timer = schedule_get($missed->value);
        return $timer->state === State::Waiting && seconds($timer->nextAt) >= $first + 60;
    });
    show($missed->value, count($receiver->requests("/$missed->value")));
}
show('the skip is recorded', array_unique(outcomes('skip')));
?>
--EXPECT--
run_once: 1
run_all: 3
skip: 0
the skip is recorded: ["skipped"]
