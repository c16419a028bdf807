<?php

// Many timers at once. The scheduler indexes them after it has answered, so the next call is timed too.
// beanstalkd has no such command.

declare(strict_types=1);

namespace Bench;

$count = scaled(50_000);
$rows = contest(static function (Contender $contender) use ($count): array {
    $timers = iterator_to_array(distant_timers($count));
    $add = adder($contender);
    $stored = seconds_taken(static fn () => $contender->load($timers));
    $next = seconds_taken($add);
    return ['timers/s' => $count / $stored, 'with next call' => $count / ($stored + $next)];
}, peers: [RedisSet::class, MariaDbTable::class]);
table('A flushed batch of ' . format($count), $rows);
ratio(array_diff_key($rows, [RedisSet::name() => true]), 'timers/s', 2, moreIsBetter: true);
ratio($rows, 'timers/s', 2, moreIsBetter: true);
