<?php

declare(strict_types=1);

namespace Bench;

use Closure;
use Generator;
use Support\Receiver;
use Support\Request;

/** A time within the day that begins in an hour. */
function scattered_time(): float
{
    return time() + 3600 + mt_rand(0, 86_400_000) / 1e3;
}

/** A URL of ordinary length, for timers that never come due. */
function distant_url(): string
{
    return 'http://127.0.0.1:1/game/timeout.php?seat=3&table=' . mt_rand();
}

/** @return Generator<array{float, string}> */
function distant_timers(int $count): Generator
{
    for ($i = 0; $i < $count; $i++) {
        yield [scattered_time(), distant_url()];
    }
}

/** @return Closure(): mixed stores one more such timer, on a connection that is already open */
function adder(Contender $contender): Closure
{
    $add = $contender->connect();
    $add(scattered_time(), distant_url());
    return static fn () => $add(scattered_time(), distant_url());
}

/**
 * Calls $create with 0 to $count - 1, in batches.
 *
 * @param Closure(int): mixed $create
 */
function in_batches(int $count, Closure $create, int $size = 50_000): void
{
    for ($first = 0; $first < $count; $first += $size) {
        schedule_batch(static fn () => array_map($create, range($first, min($count, $first + $size) - 1)));
    }
}

/**
 * From due time to arrival, for 100 timers a second.
 *
 * @return array<string, float>
 */
function lateness(Contender $contender): array
{
    $receiver = new Receiver();
    $seconds = scaled_seconds(4);
    $first = microtime(true) + 1;
    $timers = array_map(static function (int $n) use ($receiver, $first, $seconds): array {
        $due = round($first + $seconds * mt_rand() / mt_getrandmax(), 3);
        // Numbered, since a sorted set would keep only one of two equal URLs.
        return [$due, $receiver->url(sprintf('/?due=%.3f&n=%d', $due, $n))];
    }, range(1, (int) (100 * $seconds)));
    $contender->load($timers);
    $arrivals = $contender->whileFiring(1.0, static function () use ($receiver, $timers, $first, $seconds): array {
        sleep_until($first + $seconds);
        return $receiver->wait(count($timers));
    });
    $receiver->stop();
    return lateness_figures(array_map(static fn (Request $r) => $r->at - (float) $r->query('due'), $arrivals));
}

/**
 * @param list<float> $seconds
 * @return array<string, float>
 */
function lateness_figures(array $seconds): array
{
    $late = array_map(static fn (float $value) => $value * 1e3, $seconds);
    return ['least ms' => percentile($late, 0)] + spread($late, 'ms');
}

/** Requests a second, from the moment that $count overdue timers are let go to the last one's arrival. */
function backlog_rate(Contender $contender, Sink $sink, int $count): float
{
    $contender->hold();
    $contender->load(array_map(static fn (int $i) => [time() - 1.0, $sink->url("/?i=$i")], range(1, $count)));
    if ($contender instanceof Scheduler) {
        // A batch returns once it is stored; the next call waits until it is indexed.
        schedule_stats();
    }
    $start = microtime(true);
    return $count / ($contender->whileFiring(0.01, static fn () => $sink->timeOfLast($count)) - $start);
}

/**
 * The same for timers of any kind, which $create makes in the default group.
 *
 * @param Closure(int): mixed $create
 */
function release_rate(Sink $sink, int $count, Closure $create): float
{
    schedule_group('default')->pause();
    in_batches($count, $create);
    $start = microtime(true);
    schedule_group('default')->resume();
    return $count / ($sink->timeOfLast($count) - $start);
}

/** @return array<string, float> */
function call_time(Contender $contender): array
{
    return spread(call_times(adder($contender), scaled_seconds(1)), 'us');
}

/** @return array<string, float|int> */
function parallel_calls(Contender $contender): array
{
    $seconds = scaled_seconds(2);
    $start = microtime(true) + 0.3;
    $times = array_merge(...in_parallel(16, static function () use ($contender, $start, $seconds): array {
        $add = adder($contender);
        sleep_until($start);
        return call_times($add, $start + $seconds - microtime(true));
    }));
    return ['calls/s' => count($times) / $seconds] + spread($times, 'us');
}
