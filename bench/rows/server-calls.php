<?php

// Flushed calls from 16 processes to a shared database, against plain inserts into the same one.

declare(strict_types=1);

namespace Bench;

use Support\Host;
use Support\Process;

$spread = /** @param list<Host> $others */ static function (Scheduler $scheduler, array $others): array {
    [$seconds, $start] = [scaled_seconds(2), microtime(true) + 1.5];
    $code = "schedule_stats(); usleep((int) max(0, ($start - microtime(true)) * 1e6));"
        . "for (\$calls = 0; microtime(true) < $start + $seconds; \$calls++) {"
        . "schedule_at(time() + 3600 + mt_rand(0, 86_400_000) / 1e3, '" . distant_url() . "'); } echo \$calls;";
    $own = new Host(null, ['scheduler.app' => (string) ini_get('scheduler.app')], (string) ini_get('scheduler.dir'));
    $callers = array_map(static fn (int $n) => ($others[$n % 3] ?? $own)->start($code), range(0, 15));
    array_map(static fn (Process $caller) => $caller->wait(), $callers);
    $counts = array_map(static fn (Process $caller) => (int) $caller->output(), $callers);
    return ['calls/s' => array_sum($counts) / $seconds];
};

foreach (Setup::each() as $title => $setup) {
    $rows = medians($setup->contenders(parallel_calls(...)) + ['on three hosts' => $setup->threeHosts($spread)]);
    table("Flushed calls from 16 processes: $title", $rows);
    ratio(array_slice($rows, 0, -1), 'calls/s', 2, moreIsBetter: true);
}
