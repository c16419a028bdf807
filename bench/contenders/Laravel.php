<?php

declare(strict_types=1);

namespace Bench;

use Illuminate\Contracts\Debug\ExceptionHandler;
use Illuminate\Events\Dispatcher;
use Illuminate\Queue\Capsule\Manager;
use Illuminate\Queue\QueueManager;
use Illuminate\Queue\Worker;
use Illuminate\Queue\WorkerOptions;
use Illuminate\Redis\RedisManager;
use Throwable;

/** Laravel's Redis queue and its worker, without the rest of an application. */
final class Laravel implements ExceptionHandler
{
    public function __construct(private readonly RedisSet $redis)
    {
    }

    public function push(string $file, int $count): void
    {
        $queue = $this->connect()->connection();
        for ($i = 0; $i < $count; $i++) {
            $queue->push(Tally::class, $file);
        }
    }

    public function work(): void
    {
        $worker = new Worker($this->connect(), new Dispatcher(), $this, static fn () => false);
        $worker->daemon('default', 'default', new WorkerOptions());
    }

    public function report(Throwable $e): never
    {
        throw $e;
    }

    public function shouldReport(Throwable $e): bool
    {
        return true;
    }

    public function render(mixed $request, Throwable $e): never
    {
        throw $e;
    }

    public function renderForConsole(mixed $output, Throwable $e): never
    {
        throw $e;
    }

    private function connect(): QueueManager
    {
        $manager = new Manager();
        $servers = ['default' => ['host' => $this->redis->socket(), 'port' => 0]];
        // @mago-expect analysis:less-specific-argument (Laravel documents an application, and needs only a container)
        $manager->getContainer()->instance('redis', new RedisManager($manager->getContainer(), 'phpredis', $servers));
        $manager->addConnection(['driver' => 'redis', 'queue' => 'default', 'retry_after' => 90]);
        return $manager->getQueueManager();
    }
}
