<?php

declare(strict_types=1);

namespace Scheduler\Integration\Laravel;

use Illuminate\Contracts\Cache\Repository as Cache;
use Illuminate\Contracts\Console\Kernel;
use Illuminate\Foundation\Application;
use Illuminate\Queue\Events\JobExceptionOccurred;
use Illuminate\Queue\Events\JobFailed;
use Illuminate\Queue\Failed\FailedJobProviderInterface;
use Illuminate\Queue\QueueManager;
use Illuminate\Queue\Worker as QueueWorker;
use Illuminate\Support\Facades\Event;
use LogicException;
use Scheduler\Integration\WorkerProcess;
use Scheduler\RetryLater;

/** What a job's timer calls. It runs Laravel's own worker for that one job, so Laravel's rules apply unchanged. */
final class Worker
{
    /** Seconds between looks at an application that is down, or a queue that is paused. */
    private const PAUSE = 3;

    private static ?self $booted = null;
    private readonly Application $app;
    private readonly Cache $cache;
    private readonly mixed $restartAtBoot;

    /** @param bool $reserved is for those who list the queue: it marks the timer that stands in during an attempt */
    public static function run(
        string $path,
        string $connection,
        string $queue,
        string $payload,
        int $attempts,
        bool $reserved,
    ): void {
        $worker = self::$booted ??= new self($path);
        /** @var QueueManager $queues */
        $queues = $worker->app->make('queue');
        $source = $queues->connection($connection);
        if (!$source instanceof SchedulerQueue) {
            throw new LogicException("Queue connection \"$connection\" no longer has the driver \"scheduler\"");
        }
        $worker->work($source, new SchedulerJob($source, $queue, schedule_current()->timerId, $payload, $attempts + 1));
    }

    private function __construct(string $path)
    {
        chdir($path);
        /** @var Application $app */
        $app = require "$path/bootstrap/app.php";
        /** @var Kernel $kernel */
        $kernel = $app->make(Kernel::class);
        $kernel->bootstrap();
        /** @var Cache $cache */
        $cache = $app->make('cache.store');
        [$this->app, $this->cache] = [$app, $cache];
        $this->restartAtBoot = $this->lastRestart();
        Event::listen([JobExceptionOccurred::class, JobFailed::class], $this->noteError(...));
    }

    private function work(SchedulerQueue $source, SchedulerJob $job): void
    {
        if ($this->app->isDownForMaintenance()) {
            throw new RetryLater(self::PAUSE);
        }
        if ($this->lastRestart() !== $this->restartAtBoot) {
            WorkerProcess::handOver($source->timeout($job->getRawBody()));
        }
        /** @var QueueWorker $worker */
        $worker = $this->app->make('queue.worker');
        $worker->setName('default')->setCache($this->cache);
        $wasTaken = $source->offer($job, static function () use ($worker, $job, $source): void {
            $worker->daemon($job->getConnectionName(), $job->getQueue(), $source->options);
        });
        WorkerProcess::conclude(
            $wasTaken ? $job->error : new RetryLater(self::PAUSE),
            // Older releases set shouldQuit when they lose the database.
            quit: $worker->shouldQuit || data_get($worker, 'lostConnection') === true,
        );
    }

    private function noteError(JobExceptionOccurred|JobFailed $event): void
    {
        if (!$event->job instanceof SchedulerJob) {
            return;
        }
        $job = $event->job;
        $job->error = $event->exception;
        // In Laravel, this is left to the queue:work command.
        if ($event instanceof JobFailed) {
            /** @var FailedJobProviderInterface $failed */
            $failed = $this->app->make('queue.failer');
            $failed->log($event->connectionName, $job->getQueue(), $job->getRawBody(), $event->exception);
        }
    }

    /** When `queue:restart` was last run. */
    private function lastRestart(): mixed
    {
        return $this->cache->get('illuminate:queue:restart');
    }
}
