<?php

// Firing overdue timers as fast as they go.

declare(strict_types=1);

namespace Bench;

$sink = new Sink();
$rows = contest(static function (Contender $contender) use ($sink): array {
    // beanstalkd flushes twice for every job, so the whole backlog would only make the round long.
    $count = scaled($contender instanceof Beanstalkd ? 3_000 : 30_000);
    return ['requests/s' => backlog_rate($contender, $sink, $count)];
});
table('Firing a backlog of ' . format(scaled(30_000)) . ' at nginx', $rows);
ratio($rows, 'requests/s', 2, moreIsBetter: true);
