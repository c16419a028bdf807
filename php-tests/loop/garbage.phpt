--TEST--
Closures are released when they are done, and collected with their loop
--FILE--
<?php

use Scheduler\Loop;

require __DIR__ . '/../support/harness.inc';

$watch = function (Closure $plan): WeakReference {
    $held = new stdClass();
    $plan(fn () => $held);
    return WeakReference::create($held);
};

$loop = new Loop();
$fired = $watch(fn ($callback) => $loop->in(0, $callback));
$cancelled = $watch(fn ($callback) => $loop->cancel($loop->every(1, $callback)));
show('held before', [(bool) $fired->get(), (bool) $cancelled->get()]);
$loop->run();
show('held after', (bool) $fired->get());

$loop->every(60, fn () => $loop);
$cycle = WeakReference::create($loop);
unset($loop);
show('a cycle', (bool) $cycle->get());
gc_collect_cycles();
show('collected', $cycle->get() === null);
?>
--EXPECT--
held before: [true,false]
held after: false
a cycle: true
collected: true
