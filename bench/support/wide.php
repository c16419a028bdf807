<?php

declare(strict_types=1);

namespace Bench;

use Closure;
use Scheduler\Action;
use Scheduler\Outcome;
use Scheduler\Overlap;
use Scheduler\State;
use Support\Receiver;
use Support\Request;

const PROBE_INTERVAL = 0.01;

/**
 * Times every function that reaches the store, as that grows through $sizes. Its timers have ids of the user's own, in
 * random order. A probe fires meanwhile: its longest pause, less its interval, is how long firing was held up.
 *
 * @param list<int> $sizes
 * @param Closure(): (Action|string) $action
 */
function function_table(array $sizes, Closure $action, int $groups = 1, int $batchSize = 50_000): void
{
    $receiver = new Receiver();
    schedule_every(PROBE_INTERVAL, $receiver->url('/probe'), id: 'probe', group: 'probe', overlap: Overlap::Allow);
    $put = static fn (int $n) => schedule_at(scattered_time(), $action(), md5("$n"), 'group ' . $n % $groups);
    [$times, $holdUps, $stored] = [[], [], 0];
    foreach ($sizes as $size) {
        in_batches($size - $stored, static fn (int $n) => $put($stored + $n), $batchSize);
        $stored = $size;
        $column = number_format($size);
        foreach (function_calls($size, $put, $action, $receiver) as $name => $steps) {
            $start = microtime(true);
            $times[$name][$column] = median(call_times($steps[0], scaled_seconds(0.25), $steps[1] ?? null));
            $holdUps[$name][$column] = hold_up($receiver, $start, microtime(true));
            schedule_group('new')->clear();
        }
        $start = microtime(true);
        $whole = 'list, whole, per timer';
        $times[$whole][$column] = seconds_taken(static fn () => iterator_count(schedule_list())) * 1e6 / $size;
        $holdUps[$whole][$column] = hold_up($receiver, $start, microtime(true));
    }
    $start = microtime(true);
    $clearing = seconds_taken(static fn () => schedule_group('group 0')->clear());
    $holdUp = hold_up($receiver, $start, microtime(true));
    table('Median microseconds for a call, by timers stored', $times);
    table('Longest hold-up of firing meanwhile, in ms', $holdUps);
    table('Clearing a group', [format((int) ceil($stored / $groups)) . ' timers' => [
        'seconds' => $clearing,
        'hold-up ms' => $holdUp,
    ]]);
}

/**
 * @param Closure(int): string $put
 * @param Closure(): (Action|string) $action
 * @return array<string, array{0: Closure(): mixed, 1?: Closure(): mixed}> a call, and what prepares for it
 */
function function_calls(int $size, Closure $put, Closure $action, Receiver $receiver): array
{
    $any = static fn () => mt_rand(0, $size - 1);
    $one = md5("{$any()}");
    $newId = static fn () => md5(random_bytes(8));
    $ten = static fn () => array_map(static fn () => schedule_in(3600, $action(), $newId(), 'new'), range(1, 10));
    [$big, $new] = [schedule_group('group 0'), schedule_group('new')];
    // The latest, since a signature expires.
    $signed = array_slice($receiver->requests('/probe'), -1)[0] ?? $receiver->first('/probe');
    return [
        '(no call)' => [static fn () => null, static fn () => usleep(10_000)],
        'at' => [static fn () => schedule_at(scattered_time(), $action(), group: 'new')],
        'at, own id' => [static fn () => schedule_at(scattered_time(), $action(), $newId(), 'new')],
        'in' => [static fn () => schedule_in('2 hours', $action(), group: 'new')],
        'every' => [static fn () => schedule_every('1 day', $action(), $newId(), 'new')],
        'cron' => [static fn () => schedule_cron('0 4 29 2 *', $action(), $newId(), 'new')],
        're-arm' => [static fn () => $put($any())],
        'batch of 10' => [static fn () => schedule_batch($ten)],
        'cancel' => [
            static fn () => schedule_cancel('doomed'),
            static fn () => schedule_at(scattered_time(), $action(), 'doomed', 'new'),
        ],
        'pause' => [static fn () => schedule_pause($one), static fn () => schedule_resume($one)],
        'resume' => [static fn () => schedule_resume($one), static fn () => schedule_pause($one)],
        'trigger' => [
            static fn () => schedule_trigger('triggered'),
            static fn () => schedule_in(3600, $receiver->url(), 'triggered', 'new'),
        ],
        'stop' => [static fn () => schedule_stop(md5("{$any()}"))],
        'get' => [static fn () => schedule_get(md5("{$any()}"))],
        'list, first' => [static fn () => schedule_list()->current()],
        'list, first of a group' => [static fn () => schedule_list('probe')->current()],
        'list, failed' => [static fn () => schedule_list(state: State::Failed)->current()],
        'list, paused' => [static fn () => schedule_list(state: State::Paused)->current()],
        'history' => [static fn () => schedule_history(limit: 10)],
        'history of a timer' => [static fn () => schedule_history('probe', limit: 10)],
        'history of a group' => [static fn () => schedule_history(group: 'group 0')],
        'history of an outcome' => [static fn () => schedule_history(outcome: Outcome::TimedOut)],
        'stats' => [schedule_stats(...)],
        'metrics' => [schedule_metrics(...)],
        'run_due' => [schedule_run_due(...)],
        'group stats' => [$big->stats(...)],
        'group isPaused' => [$big->isPaused(...)],
        'group pause and resume' => [static fn () => [$big->pause(), $big->resume()]],
        'group limit' => [static fn () => $big->limit(mt_rand(10, 1000))],
        'group onFailure' => [static fn () => $big->onFailure(distant_url())],
        'clear 10' => [$new->clear(...), static fn () => schedule_batch($ten)],
        'sync 10' => [static fn () => $new->sync($ten)],
        'preview' => [static fn () => schedule_preview('30 7 * * MON-FRI')],
        'verify' => [static fn () => schedule_verify('GET', $signed->uri, $signed->headers, '')],
    ];
}

/** Milliseconds by which the probe's longest pause between two times exceeded its interval. */
function hold_up(Receiver $receiver, float $from, float $to): float
{
    $arrivals = wait_for(static function () use ($receiver, $to): ?array {
        $times = array_map(static fn (Request $request) => $request->at, $receiver->requests('/probe'));
        return percentile($times, 100) > $to ? $times : null;
    }, 'the probe');
    [$longest, $previous] = [PROBE_INTERVAL, $arrivals[0]];
    foreach ($arrivals as $at) {
        if ($at > $from && $previous < $to) {
            $longest = max($longest, $at - $previous);
        }
        $previous = $at;
    }
    return ($longest - PROBE_INTERVAL) * 1e3;
}
