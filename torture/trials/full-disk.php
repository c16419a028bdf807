<?php

// A file system that really is full, or read-only.

declare(strict_types=1);

use Scheduler\Http;
use Scheduler\State;
use Support\Receiver;
use Torture\Campaign;
use Torture\Victims;

require __DIR__ . '/../support/prelude.php';

use_small_disk('96m');
$ballast = ini_get('scheduler.dir') . '/ballast';
$fill = static function (int $spare = 0) use ($ballast): void {
    $file = fopen($ballast, 'a');
    while (@fwrite($file, str_repeat('x', 1 << 20))) {
        continue;
    }
    ftruncate($file, max(0, fstat($file)['size'] - $spare));
};
$works = static fn () => refusal(static fn () => schedule_cancel(schedule_in('1 hour', nowhere()))) === null;

// A first start that finds too little room must not leave something that passes for a damaged store.
foreach ([0, 8 << 10, 48 << 10, 160 << 10, 1 << 20] as $spare) {
    $fill($spare);
    expect(!$works(), "a store cannot be made in $spare bytes");
    unlink($ballast);
    expect($works(), "it can once there is room: " . refusal(runtime_pid(...)));
    schedule_shutdown();
    remove(scheduler_folder());
}

$receiver = new Receiver();
$receiver->hang('/running');
schedule_in(0, $receiver->url('/running'), 'running');
$receiver->first('/running');
array_map(static fn (string $id) => schedule_in('1 hour', $receiver->url("/$id"), $id), ['due', 'first', 'second']);
$fill();
$large = new Http(nowhere(), body: str_repeat('x', 20_000));
wait_for(static fn () => refusal(static fn () => schedule_in('1 hour', $large)), 'the disk to be found full');
expect_refusal(static fn () => schedule_in(0, nowhere()), 'free space');
$receiver->answer('/running');
expect(outcomes('running') === ['succeeded'], 'an outcome is kept');
expect(schedule_trigger('due') && schedule_cancel('first'), 'a cancel works');
kill_scheduler();
expect(schedule_get('first') === null && schedule_cancel('second'), 'it does after a crash too');
expect(schedule_get('due')?->state === State::Waiting && $receiver->requests('/due') === [], 'nothing starts');
unlink($ballast);
$receiver->first('/due');
expect($receiver->uris() === ['/running', '/due'], 'what was due starts once there is room, with no call');

schedule_in('1 hour', nowhere(), 'kept');
kill_scheduler();
run('mount', '-o', 'remount,bind,ro', ini_get('scheduler.dir'));
expect_refusal(static fn () => schedule_in(0, nowhere()), 'Read-only');
run('mount', '-o', 'remount,bind,rw', ini_get('scheduler.dir'));
expect(schedule_cancel('kept'), 'a store that was read-only has lost nothing');
array_map(schedule_cancel(...), timer_ids());

$campaign = new Campaign();
for ($spells = 0; $spells < amount(short: 4, full: 30); $spells++) {
    // Its log is then short, and so needs room at once.
    $campaign->fault('runtime', schedule_shutdown(...));
    $campaign->awaitProgress();
    $fill(pick([0, mt_rand(0, 200_000)]));
    $campaign->awaitProgress('refused');
    chance(0.5) && $campaign->fault('runtime', static fn () => kill_hard(...Victims::find()['runtime']));
    pause_up_to(1000);
    unlink($ballast);
    wait_for($works, 'calls to work again');
}
$campaign->check("$spells spells of a full disk");
