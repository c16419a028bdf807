<?php

declare(strict_types=1);

namespace Bench;

use Closure;

/** A way to store timers and have their URLs fetched: the scheduler, or what one would use instead. */
abstract class Contender
{
    protected readonly string $folder;

    /** @param bool $durable whether a call returns only when it is flushed */
    final public function __construct(protected readonly bool $durable)
    {
        $this->folder = scratch_folder('store');
    }

    /**
     * Hands $work a running, empty one.
     *
     * @template T
     * @param Closure(static): T $work
     * @return T
     */
    public static function fresh(bool $durable, Closure $work): mixed
    {
        $contender = new static($durable);
        $contender->start();
        try {
            return $work($contender);
        } finally {
            $contender->stop();
            $contender->discard();
        }
    }

    abstract public static function name(): string;

    /** Returns with its first answer. */
    abstract public function start(): void;

    abstract public function stop(): void;

    /** @return list<int> */
    abstract public function pids(): array;

    /** @return Closure(float, string): mixed stores a timer, given its due time and URL */
    abstract public function connect(): Closure;

    /**
     * Stores many timers in its quickest way.
     *
     * @param iterable<array{float, string}> $timers
     */
    abstract public function load(iterable $timers): void;

    /** Keeps it from firing until whileFiring(). */
    abstract public function hold(): void;

    /**
     * @template T
     * @param float $poll the seconds that a worker which polls sleeps when nothing is due
     * @param Closure(): T $work
     * @return T
     */
    abstract public function whileFiring(float $poll, Closure $work): mixed;

    public function residentMib(): float
    {
        return array_sum(array_map(static fn (int $pid) => (int) proc_status($pid, 'VmRSS'), $this->pids())) / 1024;
    }

    protected function discard(): void
    {
        remove($this->folder);
    }

    /**
     * @param iterable<array{float, string}> $timers
     * @return iterable<non-empty-list<array{float, string}>>
     */
    protected static function chunks(iterable $timers, int $size): iterable
    {
        $chunk = [];
        foreach ($timers as $timer) {
            $chunk[] = $timer;
            if (count($chunk) === $size) {
                yield $chunk;
                $chunk = [];
            }
        }
        if ($chunk !== []) {
            yield $chunk;
        }
    }
}
