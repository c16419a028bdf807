<?php

// kill -9 for the runtime, its supervisor, workers, scripts and FPM, while sixteen processes make calls.

declare(strict_types=1);

use Torture\Campaign;
use Torture\Victims;

require __DIR__ . '/../support/prelude.php';

$campaign = new Campaign(scripts: 12, fpmWorkers: 4, pause: 120);
$kills = [];
while (array_sum($kills) < amount(short: 150, full: 1000)) {
    // Some come close together, and so hit a runtime that is starting or recovering.
    chance(0.3) ? $campaign->awaitProgress() : pause_up_to(pick([10, 200]));
    $kind = pick(['runtime', 'runtime', 'runtime', 'both', 'supervisor', 'worker', 'script', 'FPM worker', 'FPM']);
    $victims = Victims::find() + ['FPM worker' => child_pids($campaign->site->masterPid())];
    if ($kind === 'script') {
        $index = array_rand($campaign->callers);
        expect($campaign->callers[$index]->isRunning(), "scripts go on: {$campaign->callers[$index]->output()}");
        kill_hard($campaign->callers[$index]->pid);
        $campaign->callers[$index] = $campaign->startCaller();
    } elseif ($kind === 'FPM') {
        $campaign->site->kill();
        $campaign->site->start();
    } elseif ($victims[$kind === 'both' ? 'runtime' : $kind] === []) {
        continue;
    } elseif ($kind === 'both') {
        $campaign->fault('runtime', fn () => kill_hard(...$victims['supervisor'], ...$victims['runtime']));
    } else {
        $campaign->fault($kind, fn () => kill_hard(pick($victims[$kind])));
    }
    $kills[$kind] = ($kills[$kind] ?? 0) + 1;
}
arsort($kills);
$campaign->check(array_sum($kills) . ' kills ' . json_encode($kills));
