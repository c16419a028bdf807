<?php

// A recurring declaration that changes nothing, beside the cheapest round trip there is.

declare(strict_types=1);

namespace Bench;

use Closure;

$case = static fn (Closure $call) => alone(static function () use ($call): array {
    $call();
    // Lets the first declaration reach the database.
    sleep_until(microtime(true) + 1.5);
    $runtime = runtime_pid();
    $written = static fn () => (int) explode('write_bytes:', proc_file($runtime, 'io') ?? '')[1];
    $before = $written();
    $times = call_times($call, scaled_seconds(1));
    return spread($times, 'us') + ['bytes written' => $written() - $before];
});
$rows = medians([
    'schedule_get, no such timer' => $case(static fn () => schedule_get('none')),
    'schedule_every' => $case(static fn () => schedule_every('1 day', 'http://127.0.0.1:1/')),
    'schedule_cron' => $case(static fn () => schedule_cron('0 4 29 2 *', 'http://127.0.0.1:1/')),
]);
table('An identical recurring declaration', $rows);
verdict('no disk write', array_sum(array_column($rows, 'bytes written')) <= 0);
$slowest = max($rows['schedule_every']['median us'], $rows['schedule_cron']['median us']);
verdict('less time than two round trips', $slowest < 2 * $rows['schedule_get, no such timer']['median us']);
