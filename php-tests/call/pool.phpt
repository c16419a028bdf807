--TEST--
Workers grow to max_processes, make room for other pools, and end when bloated or idle
--FILE--
<?php

use Scheduler\Call;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

$code = <<<'PHP'
    function hold() { file_put_contents('held', getmypid() . "\n", FILE_APPEND); while (!file_exists('go')) { usleep(5000); } }
    function leak() { static $kept = []; $kept[] = str_repeat('x', 3 << 20); return getmypid(); }
    ini_set('memory_limit', '32M');
    PHP;
[$first, $second] = [write_php('first.php', $code), write_php('second.php', $code)];
run_php('schedule_in(3600, "http://127.0.0.1:1/");', ['scheduler.max_processes' => 3]);

$ids = array_map(fn () => schedule_in(0, new Call('hold', [], $first)), range(1, 6));
$workers = array_map(intval(...), wait_for_lines(scratch('held'), 3));
show('running', schedule_stats()['running']);
touch(scratch('go'));
array_map(wait_until_gone(...), $ids);
show('workers', count(array_unique(lines(scratch('held')))));

run_once(new Call('abs', [1], $second));
$left = fn () => count(array_filter($workers, is_alive(...)));
show('left after making room', wait_for(fn () => $left() < 3 ? [$left()] : null));

$runs = array_map(fn () => run_once(new Call('leak', [], $second)), range(1, 15));
show('leaking jobs', array_unique(array_map(fn ($run) => $run->outcome->value, $runs)));

wait_for(fn () => child_pids(runtime_pid()) === [], 'idle workers to end');
?>
--EXPECT--
running: 3
workers: 3
left after making room: [2]
leaking jobs: ["succeeded"]
