<?php

declare(strict_types=1);

namespace Scheduler\Integration\Laravel;

use Closure;
use DateInterval;
use DateTimeImmutable;
use DateTimeInterface;
use Illuminate\Contracts\Queue\ClearableQueue;
use Illuminate\Contracts\Queue\Queue as QueueContract;
use Illuminate\Queue\Queue;
use Illuminate\Queue\WorkerOptions;
use Illuminate\Support\Arr;
use Scheduler\Call;
use Scheduler\Integration\Option;
use Scheduler\Integration\Project;
use Scheduler\State;
use Scheduler\Timer;

/** A queue connection in which each job is a timer, and each queue a group. */
final class SchedulerQueue extends Queue implements QueueContract, ClearableQueue
{
    /** Laravel's own alarm reports a timeout better. The timer's is for a job that the alarm cannot reach. */
    private const TIMEOUT_MARGIN = 30;

    public readonly WorkerOptions $options;
    private ?SchedulerJob $offered = null;
    private readonly string $default;

    /** @param array<mixed> $config */
    public function __construct(private readonly Project $project, array $config)
    {
        $this->default = is_string($config['queue'] ?? null) ? $config['queue'] : 'default';
        $this->dispatchAfterCommit = filter_var($config['after_commit'] ?? false, FILTER_VALIDATE_BOOL);
        $this->options = new WorkerOptions(
            backoff: Option::number($config, 'backoff', 0),
            memory: PHP_INT_MAX,
            timeout: Option::number($config, 'timeout', 60),
            sleep: 0,
            maxTries: Option::number($config, 'tries', 1),
            stopWhenEmpty: true,
            maxJobs: 1,
        );
    }

    /** @param object|string $job */
    public function push(mixed $job, mixed $data = '', mixed $queue = null): mixed
    {
        return $this->enqueue(null, $job, $data, $queue);
    }

    /**
     * @param DateTimeInterface|DateInterval|int $delay
     * @param object|string $job
     */
    public function later(mixed $delay, mixed $job, mixed $data = '', mixed $queue = null): mixed
    {
        return $this->enqueue($delay, $job, $data, $queue);
    }

    /**
     * @param string $payload
     * @param array<mixed> $options
     */
    public function pushRaw(mixed $payload, mixed $queue = null, array $options = []): string
    {
        return $this->store($payload, $this->name($queue));
    }

    /** @param array<mixed> $jobs */
    public function bulk(mixed $jobs, mixed $data = '', mixed $queue = null): void
    {
        schedule_batch(function () use ($jobs, $data, $queue): void {
            /** @var object|string $job */
            foreach (Arr::wrap($jobs) as $job) {
                /** @var DateTimeInterface|DateInterval|int|null $delay */
                $delay = data_get($job, 'delay');
                $this->enqueue($delay, $job, $data, $queue);
            }
        });
    }

    /** Lets pop() return a job that is due in this process, during $work. Returns whether it did. */
    public function offer(SchedulerJob $job, Closure $work): bool
    {
        $this->offered = $job;
        try {
            $work();
            // @mago-expect analysis:redundant-comparison (it does not see pop() inside the closure)
            return $this->offered === null;
        } finally {
            $this->offered = null;
        }
    }

    /** A `queue:work` that is still running finds nothing here. */
    public function pop(mixed $queue = null): ?SchedulerJob
    {
        $job = $this->offered;
        $job?->reserve();
        $this->offered = null;
        return $job;
    }

    public function clear(mixed $queue = null): int
    {
        return schedule_group($this->group($queue))->clear();
    }

    public function size(mixed $queue = null): int
    {
        return $this->project->count($this->name($queue));
    }

    public function pendingSize(mixed $queue = null): int
    {
        return iterator_count($this->pending($queue));
    }

    public function delayedSize(mixed $queue = null): int
    {
        return max(0, $this->size($queue) - $this->reservedSize($queue) - $this->pendingSize($queue));
    }

    public function reservedSize(mixed $queue = null): int
    {
        return schedule_group($this->group($queue))->stats()['running'];
    }

    public function creationTimeOfOldestPendingJob(mixed $queue = null): ?int
    {
        return $this->pending($queue)->current()?->nextAt?->getTimestamp();
    }

    /** Makes a job's timer, or with $id replaces it, and returns the id. */
    public function store(
        string $payload,
        string $queue,
        DateTimeInterface|DateInterval|int|float|string|null $delay = null,
        int $attempts = 0,
        ?string $id = null,
        bool $reserved = false,
    ): string {
        $connection = $this->getConnectionName();
        $arguments = compact('connection', 'queue', 'payload', 'attempts', 'reserved');
        $call = $this->project->call([Worker::class, 'run'], $arguments);
        [$group, $timeout] = [$this->group($queue), $this->timeout($payload)];
        return $delay instanceof DateTimeInterface
            ? schedule_at($delay, $call, $id, $group, timeout: $timeout)
            : schedule_in(self::notNegative($delay ?? 0), $call, $id, $group, timeout: $timeout);
    }

    /** The timeout of a job's timer; 0 for none. */
    public function timeout(string $payload): int
    {
        $own = data_get(json_decode($payload, true), 'timeout');
        $seconds = is_numeric($own) ? (int) $own : $this->options->timeout;
        return $seconds > 0 ? $seconds + self::TIMEOUT_MARGIN : 0;
    }

    /** @param DateTimeInterface|DateInterval|int|null $delay as Laravel documents it, but does not enforce */
    private function enqueue(mixed $delay, object|string $job, mixed $data, mixed $queue): mixed
    {
        $queue = $this->name($queue);
        // @mago-expect analysis:too-many-arguments (newer releases note the delay in the payload)
        $payload = $this->createPayload($job, $queue, $data, $delay);
        return $this->enqueueUsing($job, $payload, $queue, $delay, fn () => $this->store($payload, $queue, $delay));
    }

    /** @return \Generator<Timer> the jobs that are due and have not begun, oldest first */
    private function pending(mixed $queue): \Generator
    {
        $now = new DateTimeImmutable();
        foreach (schedule_list($this->group($queue)) as $timer) {
            if (($timer->nextAt ?? $now) > $now) {
                return;
            }
            $isReserved = $timer->action instanceof Call && ($timer->action->arguments['reserved'] ?? null) === true;
            if (!$isReserved && in_array($timer->state, [State::Waiting, State::Paused], true)) {
                yield $timer;
            }
        }
    }

    private function group(mixed $queue): string
    {
        return $this->project->group($this->name($queue));
    }

    private function name(mixed $queue): string
    {
        $name = $queue instanceof \BackedEnum ? $queue->value : ($queue instanceof \UnitEnum ? $queue->name : $queue);
        return is_scalar($name) && $name !== '' ? (string) $name : $this->default;
    }

    /** Laravel runs a job with a negative delay at once. */
    private static function notNegative(DateInterval|int|float|string $delay): float|string
    {
        if ($delay instanceof DateInterval) {
            $now = new DateTimeImmutable();
            $delay = (float) $now->add($delay)->format('U.u') - (float) $now->format('U.u');
        }
        return is_numeric($delay) ? max(0.0, (float) $delay) : $delay;
    }
}
