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
    $io = static fn (string $counter) => (int) explode("$counter:", proc_file($runtime, 'io') ?? '')[1];
    [$written, $reads] = [$io('write_bytes'), $io('syscr')];
    $times = call_times($call, scaled_seconds(1));
    return spread($times, 'us') + [
        'bytes written' => $io('write_bytes') - $written,
        // The runtime reads each request with one system call.
        'round trips' => ($io('syscr') - $reads) / count($times),
    ];
});
$rows = medians([
    'schedule_get, no such timer' => $case(static fn () => schedule_get('none')),
    'schedule_every' => $case(static fn () => schedule_every('1 day', 'http://127.0.0.1:1/')),
    'schedule_cron' => $case(static fn () => schedule_cron('0 4 29 2 *', 'http://127.0.0.1:1/')),
]);
table('An identical recurring declaration', $rows);
verdict('no disk write', array_sum(array_column($rows, 'bytes written')) <= 0);
verdict('one round trip', percentile(array_column($rows, 'round trips'), 100) < 1.01);
