--TEST--
A loop runs its timers in order, never early, until none is left
--FILE--
<?php

use Scheduler\Loop;

require __DIR__ . '/../support/harness.inc';

$loop = new Loop();
$past = time() - 10;
$loop->at($past + 1, fn () => print("third\n"));
$loop->at($past, fn () => print("first\n"));
$loop->at($past, fn () => print("second\n"));
$never = $loop->in('1 hour', fn () => print("never\n"));
show('cancel', [$loop->cancel($never), $loop->cancel($never)]);
$loop->run();

[$began, $ticks, $early] = [hrtime(true), 0, 0];
$every = $loop->every('2ms', function () use ($loop, $began, &$every, &$ticks, &$early): void {
    $early += (int) (hrtime(true) - $began < ++$ticks * 2_000_000);
    $ticks < 20 || $loop->cancel($every);
});
$due = new DateTimeImmutable('+20 msec');
$loop->at($due, function () use ($due, &$early): void {
    $early += (int) (new DateTimeImmutable() < $due);
});
$loop->run();
show('ticks, early ones', [$ticks, $early]);

$loop->cron('* * * * * *', $loop->stop(...), 'UTC');
$loop->run();
$loop->run();
echo "stopped twice\n";
show_error(fn () => $loop->every('1 month', 'time'));
show_error(fn () => $loop->in(1, 'no_such_function'));
show('a runtime was started', file_exists(scheduler_folder()));
?>
--EXPECT--
cancel: [true,false]
first
second
third
ticks, early ones: [20,0]
stopped twice
ValueError: Scheduler\Loop::every(): Argument #1 ($interval) must not count months or years, whose length varies; use cron()
TypeError: Scheduler\Loop::in(): Argument #2 ($callback) must be a valid callback, function "no_such_function" not found or invalid function name
a runtime was started: false
