<?php

// Flushed calls from 16 processes at once.

declare(strict_types=1);

namespace Bench;

$rows = contest(static function (Contender $contender): array {
    $seconds = scaled_seconds(2);
    $start = microtime(true) + 0.3;
    $times = array_merge(...in_parallel(16, static function () use ($contender, $start, $seconds): array {
        $add = adder($contender);
        sleep_until($start);
        return call_times($add, $start + $seconds - microtime(true));
    }));
    return ['calls/s' => count($times) / $seconds] + spread($times, 'us');
});
table('Flushed calls from 16 processes, due times scattered over a day', $rows);
ratio($rows, 'calls/s', 2, moreIsBetter: true);
