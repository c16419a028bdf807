--TEST--
Generated ids are ascending UUIDs, and a forked child makes its own
--EXTENSIONS--
pcntl
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$make = fn () => schedule_in(60, 'http://127.0.0.1/');
schedule_fake();
$ids = schedule_batch(fn () => array_map($make, range(1, 2000)));
$sorted = array_unique($ids);
sort($sorted, SORT_STRING);
show('ascending', $sorted === $ids);
show('version 7', count(preg_grep('/^[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/', $ids)));

// With the time left out, two copies of one generator would agree.
$tails = fn () => array_map(function () use ($make): string {
    usleep(1500);
    return substr($make(), 14);
}, range(1, 20));
$child = pcntl_fork();
if ($child === 0) {
    write_file('child', implode("\n", $tails()) . "\n");
    exit;
}
show('shared with the child', array_intersect($tails(), wait_for_lines(scratch('child'), 20)));
pcntl_waitpid($child, $status);
?>
--EXPECT--
ascending: true
version 7: 2000
shared with the child: []
