<?php

// Firing a backlog through locks and group limits.

declare(strict_types=1);

namespace Bench;

use Closure;

$sink = new Sink();
$url = $sink->url('/');
$case = static fn (Closure $create, ?int $concurrency = null, ?float $perSecond = null) => alone(
    static function () use ($sink, $create, $concurrency, $perSecond): array {
        schedule_group('default')->limit($concurrency, $perSecond);
        return ['requests/s' => release_rate($sink, scaled(10_000), $create)];
    },
);
$plain = static fn () => schedule_in(0, $url);
table('Firing ' . format(scaled(10_000)) . ' at nginx', medians([
    'no limit' => $case($plain),
    'one lock' => $case(static fn () => schedule_in(0, $url, lock: 'one')),
    '100 locks' => $case(static fn (int $n) => schedule_in(0, $url, lock: 'lock ' . $n % 100)),
    'a lock each' => $case(static fn (int $n) => schedule_in(0, $url, lock: "lock $n")),
    'concurrency 4' => $case($plain, concurrency: 4),
    '5,000 a second' => $case($plain, perSecond: 5_000),
]));
