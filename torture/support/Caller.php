<?php

declare(strict_types=1);

namespace Torture;

use DateTimeImmutable;
use Scheduler\Action;
use Scheduler\Call;
use Scheduler\Command;
use Scheduler\Http;
use Scheduler\Retry;
use Scheduler\SchedulerException;

/**
 * Schedules, replaces and cancels at random, and records each call and its answer.
 *
 * Each timer carries a token of its own, which tells it from others that had its id. No two callers share an id, and
 * one whose fate is unknown is not touched again.
 */
final class Caller
{
    private const HELD = 8;
    /** Notes what History::handle() does, without the cost of starting PHP. */
    private const SHELL = 'printf \'\n["ticket","%s","%s",%s]\' "$1" "$SCHEDULER_RUN" "$(date +%s%6N)" >>"$0"';

    /** @var array<string, string> the token under each id that may still be replaced or cancelled */
    private array $held = [];
    private int $count = 0;
    private readonly string $name;

    /** @param bool $lasts whether it will be there to cancel timers that are not due within the trial */
    public function __construct(
        private readonly History $history,
        private readonly string $url,
        private readonly bool $lasts,
    ) {
        $this->name = bin2hex(random_bytes(5));
    }

    public function step(): void
    {
        $ids = array_keys($this->held);
        match (true) {
            count($ids) >= self::HELD => $this->call([], [$ids[0]]),
            $ids === [] || chance(0.5) => $this->call([$this->fresh()], []),
            chance(0.5) => $this->call([pick($ids)], []),
            chance(0.7) => $this->call([], [pick($ids)]),
            // More than 256 changes are sent in parts.
            default => $this->call($this->freshOnes(chance(0.01) ? 300 : 3), [pick($ids)]),
        };
    }

    /**
     * @param list<string> $puts ids to schedule, whether new or not
     * @param list<string> $cancels
     */
    private function call(array $puts, array $cancels): void
    {
        $call = $this->fresh();
        $isFar = $this->lasts && count($puts) === 1 && chance(0.1);
        $adds = [];
        foreach ($puts as $id) {
            $delay = $isFar ? 86_400_000_000 : pick([0, mt_rand(0, 50_000), mt_rand(0, 1_000_000)]);
            $adds[$this->fresh()] = ['id' => $id, 'due' => History::now() + $delay, 'times' => chance(0.05) ? 3 : 1];
        }
        $ends = array_intersect_key($this->held, array_flip([...$puts, ...$cancels]));
        $this->history->add('call', $call, $adds, array_values($ends));
        $work = function () use ($adds, $cancels): bool {
            array_map($this->schedule(...), array_keys($adds), $adds);
            return !in_array(false, array_map(schedule_cancel(...), $cancels), true);
        };
        try {
            $isBatch = count($puts) + count($cancels) > 1;
            $found = $isBatch ? schedule_batch($work) : $work();
            $this->history->add('done', $call, History::now(), $found || $isBatch);
            $kept = count($adds) === 1 ? [$puts[0] => array_key_first($adds)] : [];
            $this->held = array_diff_key($this->held, $ends) + $kept;
        } catch (SchedulerException $error) {
            $isUnknown = str_contains($error->getMessage(), 'the outcome is unknown');
            $this->history->add($isUnknown ? 'unknown' : 'refused', $call, $error->getMessage());
            $this->held = array_diff_key($this->held, $isUnknown ? $ends : []);
        }
        // Most are left to run.
        if (count($adds) === 1 && !$isFar && chance(0.5)) {
            unset($this->held[$puts[0]]);
        }
    }

    /** @param array{id: string, due: int, times: int} $timer */
    private function schedule(string $token, array $timer): void
    {
        $due = DateTimeImmutable::createFromFormat('U.u', substr_replace((string) $timer['due'], '.', -6, 0));
        $options = [
            'id' => $timer['id'],
            'group' => pick(['default', 'default', 'limited']),
            'lock' => chance(0.05) ? 'lock' . mt_rand(1, 4) : null,
            'retry' => new Retry(null, '100ms', 1.0),
        ];
        $timer['times'] === 1
            ? schedule_at($due, $this->action($token), ...$options)
            : schedule_every('100ms', $this->request($token), ...$options, start: $due, times: $timer['times']);
    }

    private function action(string $token): Action
    {
        $path = $this->history->path;
        return match (true) {
            chance(0.02) => new Command(['/bin/sh', '-c', self::SHELL, $path, $token]),
            chance(0.1) => new Call([History::class, 'handle'], [$path, $token], __DIR__ . '/workload.php'),
            default => $this->request($token),
        };
    }

    private function request(string $token): Http
    {
        $body = chance(0.02) ? str_repeat('x', mt_rand(1, 30_000)) : null;
        return new Http($this->url . pick(['quick', 'slow']) . "?token=$token", body: $body);
    }

    private function fresh(): string
    {
        return "$this->name-" . ++$this->count;
    }

    /** @return list<string> */
    private function freshOnes(int $count): array
    {
        return array_map(fn () => $this->fresh(), range(1, $count));
    }
}
