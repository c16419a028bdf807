<?php

// From due time to arrival. The peers that poll do so once a second, as their workers do by default.

declare(strict_types=1);

namespace Bench;

$rows = contest(lateness(...));
table('Lateness at 100 timers a second', $rows);
$own = $rows[Scheduler::name()];
verdict('never early', $own['least ms'] >= 0);
verdict('median under 0.5 ms', $own['median ms'] < 0.5);
verdict('p99 under 1.1 ms', $own['p99 ms'] < 1.1);
