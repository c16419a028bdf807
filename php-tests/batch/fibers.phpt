--TEST--
A batch belongs to its fiber
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$put = fn (string $id) => schedule_in(3600, 'http://127.0.0.1/', $id);
$fibers = [];
foreach (['finished', 'failed', 'destroyed'] as $id) {
    $fibers[$id] = new Fiber(fn () => schedule_batch(function () use ($put, $id): void {
        $put($id);
        Fiber::suspend();
    }));
    $fibers[$id]->start();
}
$put('main');
show('while suspended', timer_ids());

show_error(fn () => $fibers['failed']->throw(new LogicException('failed')));
unset($fibers['destroyed']);
(new Fiber(fn () => $put('successor')))->start();
$fibers['finished']->resume();
show('at the end', timer_ids());
?>
--EXPECT--
while suspended: ["main"]
LogicException: failed
at the end: ["finished","main","successor"]
