<?php

// Memory with a million timers, and the time from a restart to the first answer.

declare(strict_types=1);

namespace Bench;

$count = scaled(1_000_000);
$rows = contest(static function (Contender $contender) use ($count): array {
    $contender->load(distant_timers($count));
    sleep_until(microtime(true) + scaled_seconds(2));
    $memory = $contender->residentMib();
    $contender->stop();
    return ['resident MiB' => $memory, 'restart ms' => 1e3 * seconds_taken($contender->start(...))];
}, durable: false);
table(format($count) . ' timers stored', $rows);
verdict('under 50 MiB, supervisor included', $rows[Scheduler::name()]['resident MiB'] < 50);
ratio($rows, 'restart ms', 2, moreIsBetter: false);
