<?php

// Lateness with a million timers stored and 5,000 flushed calls a second coming in.

declare(strict_types=1);

namespace Bench;

const CALLERS = 8;
const CALLS_PER_SECOND = 5_000;

$rows = Scheduler::fresh(true, static function (Scheduler $scheduler): array {
    $scheduler->load(distant_timers(scaled(1_000_000)));
    $caller = static function () use ($scheduler): never {
        $add = adder($scheduler);
        $next = microtime(true) + mt_rand(0, 1000) / 1e6;
        while (true) {
            $add();
            sleep_until($next += CALLERS / CALLS_PER_SECOND);
        }
    };
    return medians([Scheduler::name() => static function () use ($scheduler, $caller): array {
        [$before, $start] = [schedule_stats()['waiting'], microtime(true)];
        $figures = beside(CALLERS, $caller, static fn () => lateness($scheduler));
        return $figures + ['calls/s' => (schedule_stats()['waiting'] - $before) / (microtime(true) - $start)];
    }]);
});
table('Lateness under load, with ' . format(scaled(1_000_000)) . ' stored', $rows);
$own = $rows[Scheduler::name()];
verdict('p99 under 10 ms', $own['p99 ms'] < 10 && $own['calls/s'] > 0.95 * CALLS_PER_SECOND);
