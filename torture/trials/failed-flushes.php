<?php

// Flushes that fail, as Linux has it: their pages are forgotten. A power cut then shows what was relied on.

declare(strict_types=1);

use Torture\Campaign;
use Torture\Faults;
use Torture\Power;
use Torture\Victims;

require __DIR__ . '/../support/prelude.php';

Faults::load();
$power = new Power();

Faults::failFlushes(0b111);
expect_refusal(static fn () => schedule_in('1 hour', nowhere(), 'doubt'), 'cannot be written');
Faults::failFlushes(0);
wait_for(static fn () => refusal(static fn () => schedule_cancel('doubt')) === null, 'calls to work again');

$campaign = new Campaign();
for ($spells = 0; $spells < amount(short: 10, full: 60); $spells++) {
    $campaign->awaitProgress();
    Faults::failFlushes(mt_rand(0b001, 0b111));
    pause_up_to(pick([20, 1200]));
    // Its successor does not know that a flush has failed.
    chance(0.3) && $campaign->fault('runtime', static fn () => kill_hard(...Victims::find()['runtime']));
    Faults::failFlushes(0);
    $campaign->awaitProgress();
    pause_up_to(pick([20, 1200]));
    $campaign->fault('power', $power->cut(...));
}
$campaign->check("$spells spells of failed flushes");
