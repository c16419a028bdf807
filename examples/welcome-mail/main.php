<?php

// Mails each user two hours after sign-up. So that you need not wait, these users signed up almost that long ago.
// Usage: php main.php, or with no resident runtime: php -d scheduler.autostart=0 main.php

declare(strict_types=1);

use Scheduler\Call;
use Scheduler\State;
use WelcomeMail\Mailer;

require __DIR__ . '/Mailer.php';

ini_set('scheduler.app', 'welcome-mail');
ini_set('scheduler.bootstrap', __DIR__ . '/Mailer.php');
$began = new DateTimeImmutable('now', new DateTimeZone('UTC'));

$signedUpAt = $began->modify('-2 hours +1 second');
foreach ([1 => 'ada', 2 => 'ben', 3 => 'cy', 4 => 'dee'] as $id => $name) {
    Mailer::saveUser($id, "$name@example.com", confirmed: $name !== 'ben');
    $job = new Call([Mailer::class, 'welcome'], [$id]);
    schedule_at($signedUpAt->modify('+2 hours'), $job, id: "welcome:$id", lock: 'mail server');
}
Mailer::deleteUser(3);

while (schedule_list(state: State::Waiting)->valid() || schedule_list(state: State::Running)->valid()) {
    usleep(200_000);
    if (!ini_get('scheduler.autostart')) {
        // On a host that allows no resident process, a page that an outside trigger calls does this.
        schedule_run_due();
    }
    // Ben confirms his address only after his mail was put off.
    if (schedule_get('welcome:2')?->lastRun !== null) {
        Mailer::saveUser(2, 'ben@example.com', confirmed: true);
    }
}

foreach (array_reverse(schedule_history()) as $run) {
    if ($run->startedAt >= $began) {
        $time = $run->startedAt->format('H:i:s.v');
        printf("%s  %s  %-9s  %s\n", $time, $run->timerId, $run->outcome?->value, $run->error ?? $run->result);
    }
}

// A timer that failed for good is kept until someone deals with it.
schedule_cancel('welcome:3');
