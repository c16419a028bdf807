<?php

declare(strict_types=1);

namespace Torture;

/**
 * Compares what callers were told with what ran. The events of a history, in any order:
 *
 *     call, CALL, {TOKEN: {id, due, times}}, [TOKEN]   a call is about to add these timers, and to end those
 *     done, CALL, AT, FOUND                            it returned; FOUND is false if a cancel said so
 *     refused, CALL / unknown, CALL                    it threw; with neither, its caller was killed
 *     run, TOKEN, RUN_ID, ATTEMPT, STARTED, ARRIVED    an action arrived
 *     outcome, RUN_ID, ATTEMPT, OUTCOME                from schedule_history(), for runs that arrived twice
 *     stored, TOKEN                                    from schedule_list(), at the end
 *     fault, FROM, TO, KIND                            something was done that can cut runs short
 */
final class Checker
{
    /** @var array<string, array<string, list<list<mixed>>>> by kind of event and its first field: the other fields */
    private array $events = [];
    /** @var list<array{int, int, string}> */
    private array $faults = [];
    /** @var list<string> */
    public array $violations = [];
    /** @var array<string, int> */
    public array $tally = ['acknowledged' => 0, 'refused' => 0, 'unknown' => 0, 'runs' => 0, 'repeats' => 0];

    /** @param list<list<mixed>> $events */
    public function __construct(array $events)
    {
        foreach ($events as $event) {
            $event[0] === 'fault'
                ? $this->faults[] = array_slice($event, 1)
                : $this->events[$event[0]][$event[1]][] = array_slice($event, 2);
        }
        $enders = $timers = [];
        foreach ($this->events['call'] ?? [] as $call => [[$adds, $ends]]) {
            $this->tally[$this->fate($call)]++;
            $enders += $this->fate($call) === 'refused' ? [] : array_fill_keys($ends, $call);
            foreach ($adds as $token => $timer) {
                $timers[$token] = $timer + ['call' => $call];
            }
            $this->checkWhole($call, array_keys($adds));
        }
        foreach ($timers as $token => $timer) {
            $this->checkTimer($token, $timer, $enders[$token] ?? null);
            $this->checkRuns($token, $timer);
        }
        $seen = ($this->events['run'] ?? []) + ($this->events['stored'] ?? []);
        foreach (array_keys(array_diff_key($seen, $timers)) as $token) {
            $this->violations[] = "never scheduled: $token";
        }
    }

    private function fate(string $call): string
    {
        return match (true) {
            isset($this->events['done'][$call]) => 'acknowledged',
            isset($this->events['refused'][$call]) => 'refused',
            default => 'unknown',
        };
    }

    private function hasTrace(string $token): bool
    {
        return isset($this->events['run'][$token]) || isset($this->events['stored'][$token]);
    }

    /** @param list<string> $tokens */
    private function checkWhole(string $call, array $tokens): void
    {
        // A power cut can take a batch that was never acknowledged after some of it has run.
        $isExcused = $this->fate($call) === 'unknown' && $this->hasFault('power', 0, PHP_INT_MAX);
        if (count($tokens) > 1 && count(array_unique(array_map($this->hasTrace(...), $tokens))) > 1 && !$isExcused) {
            $this->violations[] = "part of a batch: $call";
        }
    }

    /**
     * @param array{id: string, due: int, times: int, call: string} $timer
     * @param string|null $ender the call that cancelled or replaced it, or may have
     */
    private function checkTimer(string $token, array $timer, ?string $ender): void
    {
        [$ended, $found] = $this->events['done'][$ender ?? ''][0] ?? [null, true];
        $fate = $this->fate($timer['call']);
        if ($fate === 'refused' && $this->hasTrace($token)) {
            $this->violations[] = "refused, yet stored: $token";
        }
        if ($fate === 'acknowledged' && ($ender === null || !$found) && !$this->hasTrace($token)) {
            $this->violations[] = "lost: $token";
        }
        if ($ended !== null && isset($this->events['stored'][$token])) {
            $this->violations[] = "stored after its cancel: $token";
        }
        foreach ($this->events['run'][$token] ?? [] as [, , $started, $arrived]) {
            if (min($started, $arrived) < $timer['due']) {
                $this->violations[] = "early: $token";
            }
            if ($ended !== null && max($started, $timer['due']) > $ended) {
                $this->violations[] = "started after its cancel: $token";
            }
        }
    }

    /** @param array{id: string, due: int, times: int, call: string} $timer */
    private function checkRuns(string $token, array $timer): void
    {
        $acknowledged = $this->events['done'][$timer['call']][0][0] ?? PHP_INT_MAX;
        $runs = [];
        foreach ($this->events['run'][$token] ?? [] as [$id, $attempt, $started]) {
            // Unlike a real power cut, ours spares the caller, which sends its call again and so makes a new timer.
            if ($started > $acknowledged || !$this->hasFault('power', $started, $acknowledged)) {
                $runs[$id][] = [$started, $attempt];
            }
        }
        $this->tally['runs'] += count($runs);
        // A power cut can take the record of an occurrence, which then counts as missed, and a later one runs for it.
        if (count($runs) > $timer['times'] && ($timer['times'] === 1 || !$this->hasFault('power', 0, PHP_INT_MAX))) {
            $this->violations[] = "repeated under another run id: $token";
        }
        foreach ($runs as $id => $attempts) {
            sort($attempts);
            foreach (array_slice($attempts, 1) as $before => $attempt) {
                $this->tally['repeats']++;
                if (!$this->mayRepeat((string) $id, ...$attempts[$before], ...$attempt)) {
                    $this->violations[] = "repeated without cause: $token";
                }
            }
        }
    }

    private function mayRepeat(string $id, int $from, int $attempt, int $to, int $next): bool
    {
        $outcome = array_column($this->events['outcome'][$id] ?? [], 1, 0)[$attempt] ?? null;
        // Starts and outcomes are not flushed.
        return $this->hasFault('power', $from, $to) || ($next > $attempt && match ($outcome) {
            'interrupted' => $this->hasFault('runtime', $from, $to),
            'failed' => $this->hasFault('worker', $from, $to),
            default => false,
        });
    }

    private function hasFault(string $kind, int $from, int $to): bool
    {
        foreach ($this->faults as $fault) {
            if ($fault[2] === $kind && $fault[1] >= $from && $fault[0] <= $to) {
                return true;
            }
        }
        return false;
    }
}
