--TEST--
200,000 overdue timers, held by a pause, a lock and a dead host, hold up no other and cost no work
--FILE--
<?php

use Scheduler\Overlap;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

[$dead, $locked, $live] = [new Receiver(), new Receiver(), new Receiver()];
$dead->hang('/');
$locked->hang('/');
schedule_group('paused')->pause();
$backlogs = [
    [70_000, $live->url('/paused'), ['group' => 'paused']],
    [70_000, $locked->url(), ['lock' => 'one']],
    [60_000, $dead->url(), []],
];
foreach ($backlogs as [$count, $url, $options]) {
    schedule_batch(function () use ($count, $url, $options): void {
        for ($i = 0; $i < $count; $i++) {
            schedule_in(0, $url, ...$options);
        }
    });
}

// Work is compared, not time: a runtime that looked through the backlog for each run would do thousands of times more.
$runtime = runtime_pid();
$workFor = function (string $id) use ($live): float {
    $runtime = runtime_pid();
    $before = cpu_seconds($runtime);
    wait_until_gone(schedule_every('2ms', $live->url('/other'), $id, times: 200, overlap: Overlap::Wait));
    return cpu_seconds($runtime) - $before;
};
$workFor('settling');
$beside = $workFor('beside the backlog');
show('counts', array_intersect_key(schedule_stats(), ['waiting' => 0, 'running' => 0, 'paused' => 0]));
// On a database server it goes on polling.
ini_get('scheduler.database') || wait_for(function () use ($runtime): bool {
    $before = cpu_seconds($runtime);
    usleep(300_000);
    return cpu_seconds($runtime) === $before;
}, 'the runtime to be idle');

ini_set('scheduler.app', 'empty');
show('comparable work', $beside < 10 * $workFor('alone'));
show('paused ones that ran', count($live->requests('/paused')));
?>
--EXPECT--
counts: {"waiting":129983,"running":17,"paused":70000}
comparable work: true
paused ones that ran: 0
