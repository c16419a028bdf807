--TEST--
With fork, each firing runs in a child that delays no other and leaves the parent alone
--FILE--
<?php

use Scheduler\Loop;

require __DIR__ . '/../support/harness.inc';

$parent = getmypid();
register_shutdown_function(fn () => print("one shutdown\n"));

$loop = new Loop(fork: true);
$loop->in(0, fn () => show('the slow one saw', wait_for_lines(scratch('later'))));
$loop->in('5ms', fn () => write_file('later', getmypid() === $parent ? "the parent\n" : "another child\n"));
$loop->run();

$callbacks = [
    fn () => show_error($loop->stop(...)),
    fn () => show_error(fn () => $loop->in(1, 'time')),
    fn () => exit("exit\n"),
    fn () => ob_start() && print("buffered in the child\n"),
];
ob_start();
echo "buffered in the parent\n";
foreach ($callbacks as $callback) {
    $loop->in(0, $callback);
    $loop->run();
}
ob_end_flush();
show('children left', child_pids($parent));

mt_rand();
foreach ([1, 2, 3] as $firing) {
    $loop->in(0, fn () => file_put_contents(scratch('dice'), mt_rand() . "\n", FILE_APPEND));
}
$loop->run();
show('different random numbers', count(array_unique(lines(scratch('dice')))));

$output = run_php('
    $loop = new Scheduler\Loop(true);
    register_shutdown_function(fn () => print("shutdown"));
    $loop->in(0, fn () => throw new LogicException("thrown"));
    $loop->in(0, fn () => ini_set("memory_limit", "8M") && str_repeat("a", 1 << 26));
    $loop->run();
    echo "went on";');
show('failures', array_map(fn ($text) => substr_count($output, $text), ['Uncaught LogicException', 'memory size', 'went on', 'shutdown']));
?>
--EXPECT--
the slow one saw: ["another child"]
Scheduler\SchedulerException: Cannot control the loop from a forked callback, which has only a copy of it
Scheduler\SchedulerException: Cannot control the loop from a forked callback, which has only a copy of it
exit
buffered in the child
buffered in the parent
children left: []
different random numbers: 3
failures: [1,1,1,1]
one shutdown
