<?php

declare(strict_types=1);

namespace Scheduler\Integration\Laravel;

use Illuminate\Queue\Connectors\ConnectorInterface;
use Illuminate\Queue\QueueManager;
use Illuminate\Routing\Router;
use Illuminate\Support\ServiceProvider;
use Scheduler\Integration\Project;

final class SchedulerServiceProvider extends ServiceProvider implements ConnectorInterface
{
    public function register(): void
    {
        config(['queue.connections.scheduler' => config('queue.connections.scheduler', ['driver' => 'scheduler'])]);
        $this->callAfterResolving('queue', function (QueueManager $queues): void {
            $queues->addConnector('scheduler', fn () => $this);
        });
        $this->callAfterResolving('router', static function (Router $router): void {
            $router->aliasMiddleware('scheduler', VerifyRun::class);
        });
        $this->commands([CronCommand::class]);
    }

    /** @param array<mixed> $config */
    public function connect(array $config): SchedulerQueue
    {
        return new SchedulerQueue(Project::locate($this->app->basePath(), $config['path'] ?? null), $config);
    }
}
