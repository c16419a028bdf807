<?php

// Finding occurrences, and firing many cron timers that share a second.

declare(strict_types=1);

namespace Bench;

$preview = static fn (string $expression) => static fn () => spread(
    call_times(static fn () => schedule_preview($expression, timezone: 'America/New_York'), scaled_seconds(0.2)),
    'us',
);
$expressions = ['* * * * *', '30 2 * * MON-FRI', '0 0 LW * *', '0 4 29 2 *'];
$rows = medians(array_combine($expressions, array_map($preview, $expressions)));
table('schedule_preview() of five occurrences', $rows);

$sink = new Sink();
$count = scaled(10_000);
table(format($count) . ' cron timers due in one second', medians([
    Scheduler::name() => alone(static function () use ($sink, $count): array {
        $due = time() + 3;
        $expression = gmdate('s i H * * *', $due);
        in_batches($count, static fn (int $n) => schedule_cron($expression, $sink->url("/?n=$n"), timezone: 'UTC'));
        return ['last one, ms' => ($sink->timeOfLast($count) - $due) * 1e3];
    }),
]));
