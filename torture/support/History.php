<?php

declare(strict_types=1);

namespace Torture;

/** What all processes of a trial have seen, one event a line. Checker lists the events. Times are in microseconds. */
final class History
{
    public function __construct(public readonly string $path)
    {
    }

    public static function now(): int
    {
        ['sec' => $seconds, 'usec' => $rest] = gettimeofday();
        return $seconds * 1_000_000 + $rest;
    }

    /** A Call's handler. */
    public static function handle(string $path, string $token): void
    {
        $run = schedule_current();
        $started = (int) $run->startedAt->format('Uu');
        (new self($path))->add('run', $token, $run->id, $run->attempt, $started, self::now());
        pause_up_to(30);
    }

    public function add(mixed ...$event): void
    {
        // Each begins its own line, in case a killed process has left half of one.
        file_put_contents($this->path, "\n" . json_encode($event, JSON_THROW_ON_ERROR), FILE_APPEND);
    }

    /** @return list<list<mixed>> */
    public function events(): array
    {
        $events = array_map(static fn (string $line) => json_decode($line, true), file($this->path));
        return array_values(array_filter($events));
    }
}
