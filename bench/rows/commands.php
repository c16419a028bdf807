<?php

// Every command of php-scheduler with a million timers stored, from its start to its exit.

declare(strict_types=1);

namespace Bench;

use RuntimeException;
use Support\Receiver;

const TARGET_MS = 200;

$program = [PHP_BINARY, __DIR__ . '/../../bin/php-scheduler'];
$milliseconds = static fn (string ...$words): float => 1e3 * seconds_taken(static function () use ($program, $words) {
    $streams = [['file', '/dev/null', 'r'], ['file', '/dev/null', 'w'], ['file', scratch() . '/errors', 'w']];
    $pipes = [];
    $process = proc_open([...$program, ...$words], $streams, $pipes) ?: throw new RuntimeException('Cannot start it');
    // Doctor's 1 is about this machine.
    if (proc_close($process) > (int) ($words[0] === 'doctor')) {
        throw new RuntimeException("$words[0] failed: " . implode("\n", lines(scratch('errors'))));
    }
});

$receiver = new Receiver();
$receiver->hang('/slow');
$receiver->answer('/gone', 410);
$url = distant_url();
$stored = scaled(1_000_000);
// A tenth of them are due, and held back by a limit.
schedule_group('held')->limit(1);
schedule_in(0, $receiver->url('/slow'), 'holder', 'held', timeout: 0);
in_batches($stored, static fn (int $n) => $n % 10 === 0
    ? schedule_in(0, $receiver->url('/slow'), "timer $n", 'held')
    : schedule_at(scattered_time(), $url, "timer $n", 'group ' . $n % 100));
in_batches(100, static fn () => schedule_in(0, $receiver->url('/gone'), group: 'failing'));
$crontab = write_file('crontab', implode(array_map(static fn (int $n) => "$n 4 29 2 * true\n", range(0, 19))));

$spare = static fn () => schedule_in(3600, $receiver->url(), 'spare', 'spare');
$running = static function () use ($receiver): void {
    wait_until_gone('running');
    wait_for_state(schedule_in(0, $receiver->url('/slow'), 'running'), \Scheduler\State::Running);
};
$failed = static fn () => wait_for(static fn () => schedule_group('failing')->stats()['failed'] === 100);
// By label: the arguments, and what prepares for them.
$commands = [
    '--version' => [['--version']],
    'status' => [['status']],
    'list, a screenful' => [['list', '-n', '50']],
    'list --group' => [['list', '-n', '50', '--group', 'group 7']],
    'list --state failed' => [['list', '--state', 'failed']],
    'list --state paused' => [['list', '--state', 'paused']],
    'list --state running' => [['list', '--state', 'running']],
    'show, waiting' => [['show', 'timer 7']],
    'show, held back' => [['show', 'timer 10']],
    'history' => [['history']],
    'history --outcome' => [['history', '--outcome', 'timed_out']],
    'at' => [['at', '2040-01-01', $url]],
    'in' => [['in', '1 year', $url]],
    'every' => [['every', '52 weeks', $url]],
    'cron' => [['cron', '0 4 29 2 *', $url]],
    'preview' => [['preview', '30 7 * * MON-FRI']],
    'cancel' => [['cancel', 'spare'], $spare],
    'pause' => [['pause', 'timer 7'], static fn () => schedule_resume('timer 7')],
    'resume' => [['resume', 'timer 7'], static fn () => schedule_pause('timer 7')],
    'trigger' => [['trigger', 'spare'], $spare],
    'trigger --failed, 100' => [['trigger', '--failed', '--group', 'failing'], $failed],
    'stop' => [['stop', 'running'], $running],
    'group list' => [['group', 'list']],
    'group show' => [['group', 'show', 'held']],
    'group pause' => [['group', 'pause', 'held'], schedule_group('held')->resume(...)],
    'group resume' => [['group', 'resume', 'held'], schedule_group('held')->pause(...)],
    'group limit' => [['group', 'limit', 'group 7', '--concurrency', '5'], schedule_group('group 7')->limit(...)],
    'group on-failure' => [['group', 'on-failure', 'group 7', $url]],
    'group clear, 1 timer' => [['group', 'clear', 'spare'], $spare],
    'import-crontab, 20 lines' => [['import-crontab', $crontab], schedule_group('crontab:crontab')->clear(...)],
    'doctor' => [['doctor']],
    'completions' => [['completions', 'bash']],
    'run-due' => [['run-due']],
    'shutdown' => [['shutdown'], static function (): void {
        // It would rightly wait for the run that hangs.
        schedule_group('held')->pause();
        schedule_stop('holder');
        wait_for(static fn () => schedule_stats()['running'] === 0);
    }],
    'list, starting the runtime' => [['list', '-n', '50'], schedule_shutdown(...)],
];

$rows = [];
foreach ($commands as $label => $steps) {
    $times = [];
    for ($round = 0; $round < rounds(); $round++) {
        // @mago-expect analysis:redundant-condition (it takes the optional step for one that is always there)
        if (isset($steps[1])) {
            $steps[1]();
        }
        $times[] = $milliseconds(...$steps[0]);
    }
    $rows[$label] = ['median ms' => median($times), 'slowest ms' => percentile($times, 100)];
}
table('A command with ' . format($stored) . ' timers stored', $rows);
verdict('every command within ' . TARGET_MS . ' ms', percentile(array_column($rows, 'median ms'), 100) <= TARGET_MS);

$export = scratch('export.jsonl');
table('Commands whose work grows with the timers', array_map(static fn (float $ms) => ['seconds' => $ms / 1e3], [
    'list' => $milliseconds('list'),
    'list --json' => $milliseconds('list', '--json'),
    'export' => $milliseconds('export', $export),
    'import' => $milliseconds('--app', 'copy', 'import', $export),
    'group clear, a hundredth' => $milliseconds('group', 'clear', 'group 1'),
]));
