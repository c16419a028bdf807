<?php

// Many timers at once. beanstalkd has no such command.

declare(strict_types=1);

namespace Bench;

$count = scaled(50_000);
$rows = contest(static function (Contender $contender) use ($count): array {
    $timers = iterator_to_array(distant_timers($count));
    return ['timers/s' => $count / seconds_taken(static fn () => $contender->load($timers))];
}, peers: [RedisSet::class, MariaDbTable::class]);
table('A flushed batch of ' . format($count), $rows);
ratio(array_diff_key($rows, [RedisSet::name() => true]), 'timers/s', 2, moreIsBetter: true);
ratio($rows, 'timers/s', 2, moreIsBetter: true);
