<?php

// Whether memory stays level as the store grows. One round, since it takes a while.

declare(strict_types=1);

namespace Bench;

$rows = Scheduler::fresh(true, static function (Scheduler $scheduler): array {
    [$rows, $stored] = [[], 0];
    $bytes = static fn (string $file) => (int) filesize($file);
    foreach (array_map(scaled(...), [1_000_000, 3_000_000, 10_000_000]) as $size) {
        $seconds = seconds_taken(static fn () => $scheduler->load(distant_timers($size - $stored)));
        $rows[format($size)] = [
            'resident MiB' => $scheduler->residentMib(),
            'disk MiB' => array_sum(array_map($bytes, glob(scheduler_folder() . '/*') ?: [])) / 2 ** 20,
            'timers/s' => ($size - $stored) / $seconds,
        ];
        $stored = $size;
        clearstatcache();
    }
    return $rows;
});
table('By timers stored', $rows);
verdict('under 50 MiB throughout', percentile(array_column($rows, 'resident MiB'), 100) < 50);
