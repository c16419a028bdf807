<?php

// Trivial PHP jobs, beside Laravel's queue. Both figures include starting the workers.

declare(strict_types=1);

namespace Bench;

use Scheduler\Call;

$count = scaled(20_000);
$finish = static fn (string $file) => wait_for(static fn () => (int) filesize($file) >= $count, 'the jobs', 300);

$cases = [Scheduler::name() => alone(static function (Scheduler $scheduler) use ($count, $finish): array {
    $file = write_file('tally', '');
    $call = new Call([Tally::class, 'add'], [$file], dirname(__DIR__) . '/contenders/Tally.php');
    $scheduler->hold();
    in_batches($count, static fn () => schedule_in(0, $call));
    // Waits until the batch is indexed, since storing is not what this row times.
    schedule_stats();
    $seconds = seconds_taken(static fn () => $scheduler->whileFiring(0, static fn () => $finish($file)));
    return ['jobs/s' => $count / $seconds];
})];

$laravel = static function (RedisSet $redis) use ($count, $finish): array {
    $file = write_file('tally', '');
    $queue = new Laravel($redis);
    $queue->push($file, $count);
    $seconds = seconds_taken(static fn () => beside(4, $queue->work(...), static fn () => $finish($file)));
    return ['jobs/s' => $count / $seconds];
};
if (with_peers()) {
    require_once 'Illuminate/autoload.php';
    $cases['Laravel, 4 workers on Redis'] = static fn () => RedisSet::fresh(false, $laravel);
}

$rows = medians($cases);
table(format($count) . ' trivial jobs', $rows);
ratio($rows, 'jobs/s', 3, moreIsBetter: true);
