<?php

// The wall clock is stepped both ways, for the processes of this trial alone.

declare(strict_types=1);

use Scheduler\Missed;
use Scheduler\State;
use Support\Receiver;
use Torture\Faults;

require __DIR__ . '/../support/prelude.php';

Faults::load();
$receiver = new Receiver();
$count = static fn (string $path) => count($receiver->requests($path));
$until = static fn (string $id) => seconds(schedule_get($id)->nextAt) - microtime(true);

// Half past, so that no hour strikes by itself.
$offset = 1800 - (int) microtime(true) % 3600;
Faults::offsetClock($offset);
$receiver->hang('/long');
schedule_in(0, $receiver->url('/long'), 'long', timeout: '30 minutes');
$receiver->first('/long');
schedule_in('1 hour', $receiver->url('/soon'));
schedule_in('1000 days', $receiver->url('/late'), 'late');
$late = schedule_get('late')->nextAt;
schedule_every('1 hour', $receiver->url('/hourly'), 'hourly');
schedule_cron('0 * * * *', $receiver->url('/cron'), 'cron', timezone: 'UTC');
schedule_cron('0 * * * *', $receiver->url('/skip'), 'skip', missed: Missed::Skip, timezone: 'UTC');

$highest = $offset;
for ($rounds = 1; $rounds <= amount(short: 5, full: 50); $rounds++) {
    // No call is made until the runtime has noticed by itself.
    Faults::offsetClock($offset = $highest += 3600 * mt_rand(2, 200));
    array_map(static fn (string $path) => $receiver->wait($rounds, $path), ['/hourly', '/cron']);
    $receiver->first('/soon');
    let_timers_start();

    Faults::offsetClock($offset -= 3600 * mt_rand(2, 200));
    wait_for(static fn () => $until('hourly') <= 3600, 'the interval timer to be at most one interval away');
    expect($until('cron') > $highest - $offset, 'no cron occurrence is due again');
    $tick = schedule_every('20ms', $receiver->url("/tick$rounds"));
    $receiver->wait(2, "/tick$rounds");
    schedule_cancel($tick);

    $runs = array_map($count, ['/hourly', '/cron', '/skip', '/soon', '/late']);
    expect($runs === [$rounds, $rounds, 0, 1, 0], 'each step forward makes one run: ' . json_encode($runs));
    expect(schedule_get('late')->nextAt == $late, 'a one-off timer keeps its time');
    expect(schedule_get('long')->state === State::Running && $count('/long') === 1, 'a timeout is not affected');
}
echo 2 * ($rounds - 1), " steps of 2 to 400 hours\n";
