<?php

// Adds this version's store to stores/. Run it once for each release that changes what is stored:
//
//     scripts/sandbox modules/scheduler.so php -d scheduler.history_days=100000 php-tests/upgrade/make-store.inc

declare(strict_types=1);

use Scheduler\Call;
use Scheduler\Command;
use Scheduler\Http;
use Scheduler\Missed;
use Scheduler\Overlap;
use Scheduler\Retry;
use Scheduler\State;
use Scheduler\Webhook;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/store.inc';

// Nothing here falls due or expires for centuries.
[$far, $url] = ['2900-01-01 00:00 UTC', 'http://127.0.0.1:1/'];
chdir('/');

// One copy of everything ends up in SQLite, and one only in the journal.
$declareAll = static function (string $copy) use ($far, $url): void {
    $values = [null, true, -7, 1.5, "\xff\0", ['key' => [1, 2]]];
    $actions = [
        'get' => $url,
        'raw' => new Http($url, 'PUT', ['X-Name' => 'value'], "\xff\0"),
        'form' => new Http($url, body: ['a' => ['b' => 1]]),
        'json' => new Http($url, json: ['a' => 1.5]),
        'webhook' => new Webhook('https://hooks.example/', ['a' => 1], 'whsec_' . base64_encode(str_repeat('k', 24))),
        'call' => new Call(['Shop\Mailer', 'send'], $values, '/srv/app/main.php'),
        'command' => new Command(['true', 'a b'], '/', ['NAME' => 'value']),
        'script' => Command::php('/srv/app/main.php', 'argument'),
    ];
    foreach ($actions as $name => $action) {
        schedule_at($far, $action, "$copy:$name");
    }
    schedule_in('300000 days', $url, "$copy:options", "$copy:limited", new Retry(null, 2, 1.5, 90), '250ms', 'lock');
    schedule_every('90m', $url, "$copy:every", start: $far, times: 5, overlap: Overlap::Wait, missed: Missed::RunAll);
    $options = ['start' => $far, 'until' => '2950-01-01 UTC', 'overlap' => Overlap::Allow, 'missed' => Missed::Skip];
    schedule_cron('30 2 * * MON', $url, "$copy:cron", ...$options, jitter: 30, timezone: 'Europe/Berlin');
    schedule_cron('@daily', $url, "$copy:offset", start: $far, timezone: '+02:00');
    schedule_pause(schedule_at($far, $url, "$copy:paused"));

    schedule_group("$copy:limited")->limit(concurrency: 2, perSecond: 0.5);
    schedule_group("$copy:paused")->pause();
    schedule_in(0, $url, "$copy:held", "$copy:paused");
    schedule_group("$copy:watched")->onFailure(new Call('alert'));
    // So that the failure handler's timer stays.
    schedule_group('scheduler.on-failure')->pause();

    $fails = new Command(['sh', '-c', 'echo output; exit 3']);
    schedule_in(0, $fails, "$copy:failed", "$copy:watched");
    schedule_in(0, $fails, "$copy:retrying", retry: new Retry(2, '300000 days', maxDelay: '300000 days'));
    schedule_in(0, new Command(['sh', '-c', 'case $SCHEDULER_RUN in *attempt=1*) sleep 9; esac']), "$copy:running");
    array_map(wait_for_runs(...), ["$copy:failed", "$copy:retrying"]);
    wait_for_state("$copy:running", State::Running);
};

$declareAll('settled');
$runtime = runtime_pid();
$supervisor = supervisor_pid($runtime);
sleep(2);
$declareAll('journal');
kill_hard($supervisor, $runtime);

$path = __DIR__ . '/stores/' . phpversion('scheduler');
$files = 'timers.db timers.db-wal journal settings.json';
passthru('tar -czf ' . escapeshellarg("$path.tar.gz") . ' -C ' . escapeshellarg(scheduler_folder()) . " $files");

// The interruption is recorded anew at each opening, so the test looks at those timers by itself.
$lines = array_map(static fn (array $record) => json_encode($record, JSON_PRESERVE_ZERO_FRACTION) . "\n", contents());
file_put_contents("$path.jsonl", preg_grep('/:running"/', $lines, PREG_GREP_INVERT));
