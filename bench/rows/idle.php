<?php

// What a runtime uses while its timers wait.

declare(strict_types=1);

namespace Bench;

$rows = medians([Scheduler::name() => alone(static function (Scheduler $scheduler): array {
    $scheduler->load(distant_timers(1_000));
    sleep_until(microtime(true) + scaled_seconds(2));
    $cpu = cpu_percent(static fn () => sleep_until(microtime(true) + scaled_seconds(3)));
    return ['CPU %' => $cpu, 'resident MiB' => $scheduler->residentMib()];
})]);
table('An idle runtime', $rows);
verdict('under 0.01% of a core', $rows[Scheduler::name()]['CPU %'] < 0.01);
