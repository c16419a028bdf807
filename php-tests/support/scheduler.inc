<?php

declare(strict_types=1);

use Scheduler\Retry;
use Scheduler\Run;
use Scheduler\State;
use Scheduler\Timer;

/** The folder of this test's scheduler, or of another user's beside it. */
function scheduler_folder(?string $user = null): string
{
    return ini_get('scheduler.dir') . '/' . user_id($user) . '/' . ini_get('scheduler.app');
}

function user_id(?string $user = null): int
{
    return $user === null ? posix_geteuid() : (posix_getpwnam($user) ?: throw new LogicException("No $user"))['uid'];
}

/** Starts the runtime if there is none. */
function runtime_pid(): int
{
    return schedule_stats()['pid'];
}

function supervisor_pid(?int $runtime = null): int
{
    return (int) proc_status($runtime ?? runtime_pid(), 'PPid');
}

/** Kills the supervisor and the runtime, as a power cut would: nothing restarts until the next call. */
function kill_scheduler(?int $runtime = null): void
{
    $runtime ??= runtime_pid();
    kill_hard(supervisor_pid($runtime), $runtime);
}

/** @return list<Run> a timer's finished runs, oldest first, once there are at least $count */
function wait_for_runs(string $id, int $count = 1): array
{
    return wait_for(static function () use ($id, $count): ?array {
        $runs = array_filter(schedule_history($id), static fn (Run $run) => $run->outcome !== null);
        return count($runs) >= $count ? array_reverse($runs) : null;
    }, "$count runs of $id");
}

function wait_for_state(string $id, State $state): Timer
{
    return wait_for(static function () use ($id, $state): ?Timer {
        $timer = schedule_get($id);
        return $timer?->state === $state ? $timer : null;
    }, "$id to be $state->name");
}

function wait_until_gone(string $id): void
{
    wait_for(static fn () => schedule_get($id) === null, "$id to be gone");
}

/** @return list<string> soonest first */
function timer_ids(?string $group = null, ?State $state = null): array
{
    return array_column(iterator_to_array(schedule_list($group, $state), false), 'id');
}

/** Unix seconds, with the microseconds. */
function seconds(DateTimeInterface $time): float
{
    return (float) $time->format('U.u');
}

/**
 * Returns when every timer that is due within $seconds has started, unless something holds it back.
 * Timers start in order, so a later one that has run proves it.
 */
function let_timers_start(float $seconds = 0.0): void
{
    static $nobody;
    $nobody ??= 'http://127.0.0.1:' . free_port();
    $marker = schedule_in($seconds, $nobody, group: 'marker', retry: new Retry(1));
    wait_for_state($marker, State::Failed);
    schedule_cancel($marker);
}

/** @return list<string> the outcomes of a timer's finished runs, oldest first, once there are at least $count */
function outcomes(string $id, int $count = 1): array
{
    return array_map(static fn (Run $run) => (string) $run->outcome?->value, wait_for_runs($id, $count));
}

/** @return list<int> the processes that have a scheduler's folder open, found without a call that would start one */
function scheduler_pids(?string $folder = null): array
{
    $folder ??= scheduler_folder();
    $links = array_filter(glob('/proc/[0-9]*/fd/*') ?: [], static fn (string $link) => @readlink($link) === $folder);
    return array_values(array_unique(array_map(static fn (string $link) => (int) explode('/', $link)[2], $links)));
}
