<?php

declare(strict_types=1);

namespace Bench;

use Closure;

/** This extension. Signing and history stay on, and so does flushing unless a row's .ini ends it. */
final class Scheduler extends Contender
{
    public static function name(): string
    {
        return 'scheduler';
    }

    public function start(): void
    {
        ini_set('scheduler.app', basename($this->folder));
        schedule_stats();
    }

    public function stop(): void
    {
        schedule_shutdown();
    }

    public function pids(): array
    {
        return [runtime_pid(), supervisor_pid()];
    }

    public function connect(): Closure
    {
        return schedule_at(...);
    }

    public function load(iterable $timers): void
    {
        foreach (self::chunks($timers, 50_000) as $chunk) {
            schedule_batch(static function () use ($chunk): void {
                foreach ($chunk as [$due, $url]) {
                    schedule_at($due, $url);
                }
            });
        }
    }

    public function hold(): void
    {
        schedule_group('default')->pause();
    }

    public function whileFiring(float $poll, Closure $work): mixed
    {
        schedule_group('default')->resume();
        return $work();
    }

    protected function discard(): void
    {
        remove(scheduler_folder());
    }
}
