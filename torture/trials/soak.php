<?php

// Mixed load for a long time: memory, descriptors and disk stay level, in the runtime and in the callers.

declare(strict_types=1);

use Torture\Campaign;

require __DIR__ . '/../support/prelude.php';

// Small enough to be reached early.
$campaign = new Campaign(scripts: 12, fpmWorkers: 4, pause: 100, ini: ['scheduler.history_size' => '512K']);
$runtime = runtime_pid();
$callers = array_column($campaign->callers, 'pid');
$mean = static fn (callable $gauge) => round(array_sum(array_map($gauge, $callers)) / count($callers), 2);
$seconds = amount(short: 45, full: 600);

$disk = static fn (string $but) => round((int) exec("du -sk $but " . escapeshellarg(scheduler_folder())) / 1024, 1);

// What to measure, and by how much it may exceed its earlier peak. Connections and workers come and go.
$gauges = [
    'runtime MB' => [static fn () => megabytes($runtime, 'RssAnon'), 3],
    'runtime descriptors' => [static fn () => count(glob("/proc/$runtime/fd/*")), 40],
    // One caller's memory takes a step with its first large batch, whenever that comes.
    'mean caller MB' => [static fn () => $mean(static fn (int $pid) => megabytes($pid, 'RssAnon')), 0.5],
    'mean caller descriptors' => [static fn () => $mean(static fn (int $pid) => count(glob("/proc/$pid/fd/*"))), 1],
    "disk MB without SQLite's log" => [static fn () => $disk('--exclude=*-wal'), 1],
];
[$samples, $diskPeak] = [[], 0];
for ($end = hrtime(true) + $seconds * 1e9; hrtime(true) < $end; sleep(1)) {
    $samples[] = array_map(static fn (array $gauge) => $gauge[0](), $gauges);
    $diskPeak = max($diskPeak, $disk(''));
}
expect(runtime_pid() === $runtime, 'the runtime went on throughout');
$campaign->check("$seconds s of load");

$growing = [];
foreach ($gauges as $name => [, $slack]) {
    $thirds = array_map(max(...), array_chunk(array_column($samples, $name), (int) ceil(count($samples) / 3)));
    echo "$name, peak in each third: ", implode(', ', $thirds), "\n";
    $thirds[2] <= max($thirds[0], $thirds[1]) + $slack || $growing[] = $name;
}
// The log grows while there is no pause in which to start it afresh, and is made to at 64 MiB.
echo "disk MB with it, peak: $diskPeak\n";
expect($growing === [], 'these stay level: ' . implode(', ', $growing));
expect($diskPeak < 90, "SQLite's log is capped");
