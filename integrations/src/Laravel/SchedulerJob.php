<?php

declare(strict_types=1);

namespace Scheduler\Integration\Laravel;

use DateInterval;
use DateTimeInterface;
use Illuminate\Contracts\Queue\Job as JobContract;
use Illuminate\Queue\Jobs\Job;
use Throwable;

/** One attempt at a job. Laravel decides what follows it, by replacing or cancelling the timer. */
final class SchedulerJob extends Job implements JobContract
{
    public ?Throwable $error = null;

    public function __construct(
        private readonly SchedulerQueue $connection,
        string $queue,
        private readonly string $id,
        private readonly string $body,
        private readonly int $attempt,
    ) {
        $this->container = $connection->getContainer();
        $this->connectionName = $connection->getConnectionName();
        $this->queue = $queue;
    }

    /**
     * Counts the attempt before it begins, so that one which kills its process counts too, and one that finds the
     * application broken does not. The new timer waits for this run to end.
     */
    public function reserve(): void
    {
        $steps = explode(',', (string) ($this->backoff() ?? $this->connection->options->backoff));
        $this->store(max(1, (int) ($steps[$this->attempt - 1] ?? end($steps))), reserved: true);
    }

    /** @param int $delay or, as with Laravel's own drivers, a date or an interval */
    public function release(mixed $delay = 0): void
    {
        parent::release($delay);
        $this->store($delay);
    }

    public function delete(): void
    {
        parent::delete();
        // With Laravel's own drivers, the released copy outlives a later delete() or fail().
        if (!$this->isReleased()) {
            schedule_cancel($this->id);
        }
    }

    public function attempts(): int
    {
        return $this->attempt;
    }

    public function getJobId(): string
    {
        return $this->id;
    }

    public function getRawBody(): string
    {
        return $this->body;
    }

    private function store(DateTimeInterface|DateInterval|int|float|string|null $delay, bool $reserved = false): void
    {
        $this->connection->store($this->body, $this->queue, $delay, $this->attempt, $this->id, $reserved);
    }
}
