<?php

declare(strict_types=1);

namespace Scheduler\Integration;

use Throwable;

/** The warm process in which a framework's own worker runs, one job at a time. */
final class WorkerProcess
{
    /** Leaves the current job, not yet begun, to a new process. */
    public static function handOver(int|float $timeout): never
    {
        $timer = schedule_get(schedule_current()->timerId);
        if ($timer !== null) {
            schedule_in(0, $timer->action, $timer->id, $timer->group, timeout: $timeout);
        }
        exit(0);
    }

    /** Shows in the timer's history how the job went, and ends the process if the framework asked for that. */
    public static function conclude(?Throwable $error, bool $quit): void
    {
        if ($quit) {
            exit($error === null ? 0 : 1);
        }
        // The framework's handlers would tell a loop that has ended, and an idle process would ignore the signal.
        if (function_exists('pcntl_signal')) {
            foreach ([SIGTERM, SIGINT, SIGQUIT] as $signal) {
                pcntl_signal($signal, SIG_DFL);
            }
        }
        if ($error !== null) {
            throw $error;
        }
    }
}
