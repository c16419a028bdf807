--TEST--
A batch belongs to its process
--EXTENSIONS--
pcntl
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$put = fn (string $id) => schedule_in(3600, 'http://127.0.0.1/', $id);
$child = schedule_batch(function () use ($put): int {
    $put('parent');
    $child = pcntl_fork();
    if ($child === 0) {
        $put('child');
    } else {
        pcntl_waitpid($child, $status);
        show('after the child has returned', timer_ids());
    }
    return $child;
});
$child === 0 || show('after the parent has', timer_ids());
?>
--EXPECT--
after the child has returned: ["child"]
after the parent has: ["parent","child"]
