<?php

// Firing overdue timers from a shared database, against a polled table in the same one.

declare(strict_types=1);

namespace Bench;

$sink = new Sink();
$count = scaled(20_000);
$measure = static fn (Contender $contender) => ['requests/s' => backlog_rate($contender, $sink, $count)];
foreach (Setup::each() as $title => $setup) {
    $rows = medians($setup->contenders($measure) + ['with three hosts' => $setup->threeHosts($measure)]);
    table('Firing a backlog of ' . format($count) . " at nginx: $title", $rows);
    ratio(array_slice($rows, 0, -1), 'requests/s', 1, moreIsBetter: true);
}
