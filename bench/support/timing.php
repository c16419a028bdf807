<?php

declare(strict_types=1);

namespace Bench;

use Closure;
use RuntimeException;
use Throwable;

function seconds_taken(Closure $work): float
{
    $start = hrtime(true);
    $work();
    return (hrtime(true) - $start) / 1e9;
}

function sleep_until(float $time): void
{
    usleep(max(0, (int) (($time - microtime(true)) * 1e6)));
}

/**
 * Calls $call over and over for $seconds, and at least once.
 *
 * @param Closure(): mixed $call
 * @param null|Closure(): mixed $prepare runs before each call, untimed
 * @return list<float> microseconds for each call
 */
function call_times(Closure $call, float $seconds, ?Closure $prepare = null): array
{
    $times = [];
    $end = hrtime(true) + $seconds * 1e9;
    do {
        if ($prepare !== null) {
            $prepare();
        }
        $start = hrtime(true);
        $call();
        $finish = hrtime(true);
        $times[] = ($finish - $start) / 1e3;
    } while ($finish < $end);
    return $times;
}

/**
 * @param list<float> $times
 * @return array<string, float>
 */
function spread(array $times, string $unit): array
{
    return ["median $unit" => median($times), "p99 $unit" => percentile($times, 99)];
}

/** Runs $work in a child, and returns its pid. */
function fork(Closure $work): int
{
    $pid = pcntl_fork();
    if ($pid < 0) {
        throw new RuntimeException('Cannot fork');
    }
    if ($pid === 0) {
        try {
            mt_srand();
            $work();
        } catch (Throwable $error) {
            fwrite(STDERR, "$error\n");
        }
        // A normal exit would close the connections that it shares with its parent.
        posix_kill(posix_getpid(), SIGKILL);
    }
    return $pid;
}

function reap(int $pid): void
{
    $status = 0;
    pcntl_waitpid($pid, $status);
}

/**
 * Runs $background in each of $count children for as long as $work takes.
 *
 * @template T
 * @param Closure(): T $work
 * @return T
 */
function beside(int $count, Closure $background, Closure $work): mixed
{
    $pids = array_map(static fn () => fork($background), range(1, $count));
    try {
        return $work();
    } finally {
        foreach ($pids as $pid) {
            posix_kill($pid, SIGKILL);
            reap($pid);
        }
    }
}

/**
 * Runs $work in each of $count children, and returns what they return.
 *
 * @template T
 * @param Closure(): T $work
 * @return list<T>
 */
function in_parallel(int $count, Closure $work): array
{
    $folder = scratch_folder('results');
    $save = static fn () => write_file("$folder/" . posix_getpid(), serialize($work()));
    return array_map(static function (int $pid) use ($folder): mixed {
        reap($pid);
        is_file("$folder/$pid") || throw new RuntimeException('A child failed');
        /** @var T */
        return unserialize((string) file_get_contents("$folder/$pid"));
    }, array_map(static fn () => fork($save), range(1, $count)));
}

/** The share of one core, in percent, that the runtime and its supervisor use during $work. */
function cpu_percent(Closure $work): float
{
    $pids = [runtime_pid(), supervisor_pid()];
    $used = static fn () => array_sum(array_map(cpu_seconds(...), $pids));
    $before = $used();
    $seconds = seconds_taken($work);
    return 100 * ($used() - $before) / $seconds;
}
