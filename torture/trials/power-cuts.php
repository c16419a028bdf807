<?php

// Power cuts, which take the writes that were never flushed, or some of them.

declare(strict_types=1);

use Torture\Campaign;
use Torture\Faults;
use Torture\Power;

require __DIR__ . '/../support/prelude.php';

Faults::load();
$power = new Power();

// The cut itself is shown to bite.
wait_for(static function () use ($power): bool {
    $id = run_php("echo schedule_in('1 hour', '" . nowhere() . "');", ['scheduler.fsync' => 0]);
    $power->cut();
    return !schedule_cancel($id);
}, 'a power cut to take a timer that was stored with scheduler.fsync=0');

$campaign = new Campaign();
for ($cuts = 0; $cuts < amount(short: 25, full: 200); $cuts++) {
    chance(0.8) && $campaign->awaitProgress();
    pause_up_to(pick([20, 1000]));
    $campaign->fault('power', $power->cut(...));
}
$campaign->check("$cuts power cuts");
