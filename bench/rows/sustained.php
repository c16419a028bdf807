<?php

// A minute of flushed calls from 16 processes: work that is merely put off would show as a slowdown.

declare(strict_types=1);

namespace Bench;

$seconds = scaled_seconds(10);
$start = microtime(true) + 0.3;
$callers = Scheduler::fresh(true, static fn (Scheduler $scheduler) => in_parallel(
    16,
    static function () use ($scheduler, $start, $seconds): array {
        $add = adder($scheduler);
        sleep_until($start);
        $until = static fn (int $period) => call_times($add, $start + $period * $seconds - microtime(true));
        return array_map($until, range(1, 6));
    },
));

$rows = [];
foreach (range(0, 5) as $period) {
    $times = array_merge(...array_column($callers, $period));
    $rows[sprintf('until %.1f s', ($period + 1) * $seconds)]
        = ['calls/s' => count($times) / $seconds] + spread($times, 'us') + ['worst us' => percentile($times, 100)];
}
table('Sustained load', $rows);
$rates = array_column($rows, 'calls/s');
verdict('the last period keeps 80% of the first one\'s rate', $rates[5] >= 0.8 * $rates[0]);
