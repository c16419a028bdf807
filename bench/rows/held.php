<?php

// Lateness and idleness while 200,000 overdue timers are held back.

declare(strict_types=1);

namespace Bench;

use Closure;
use Support\Receiver;

$count = scaled(200_000);
$case = static fn (Closure $create) => alone(static function (Scheduler $scheduler) use ($create, $count): array {
    $stuck = new Receiver();
    $stuck->hang('/');
    schedule_group('paused')->pause();
    in_batches($count, static fn () => $create($stuck->url()));
    $figures = lateness($scheduler);
    sleep_until(microtime(true) + scaled_seconds(1.5));
    $figures['idle CPU %'] = cpu_percent(static fn () => sleep_until(microtime(true) + scaled_seconds(1)));
    schedule_group('held')->clear();
    $stuck->stop();
    return $figures;
});
$refusing = 'http://127.0.0.1:' . free_port();
table('With ' . format($count) . ' overdue timers held by', medians([
    'a paused group' => $case(static fn (string $url) => schedule_in(0, $url, group: 'paused')),
    'a lock' => $case(static fn (string $url) => schedule_in(0, $url, group: 'held', lock: 'one')),
    'a host that hangs' => $case(static fn (string $url) => schedule_in(0, $url, group: 'held')),
    'a host that refuses' => $case(static fn () => schedule_in(0, $refusing, group: 'held')),
]));
