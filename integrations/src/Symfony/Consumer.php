<?php

declare(strict_types=1);

namespace Scheduler\Integration\Symfony;

use LogicException;
use Psr\Cache\CacheItemPoolInterface;
use Psr\Container\ContainerInterface;
use Psr\Log\LoggerInterface;
use Scheduler\Integration\WorkerProcess;
use Symfony\Component\Dotenv\Dotenv;
use Symfony\Component\EventDispatcher\EventDispatcherInterface;
use Symfony\Component\HttpKernel\Kernel;
use Symfony\Component\Messenger\Event\WorkerMessageFailedEvent;
use Symfony\Component\Messenger\EventListener\StopWorkerOnRestartSignalListener;
use Symfony\Component\Messenger\MessageBusInterface;
use Symfony\Component\Messenger\Worker;
use Symfony\Contracts\Service\ResetInterface;

/** What a message's timer calls. It runs Messenger's own worker for that one message, so its rules apply unchanged. */
final class Consumer
{
    /** @var array{array{string, string, bool}, self}|null */
    private static ?array $booted = null;
    private readonly mixed $stopAtBoot;

    public function __construct(
        private readonly ContainerInterface $transports,
        private readonly MessageBusInterface $bus,
        private readonly EventDispatcherInterface $events,
        private readonly ResetInterface $services,
        private readonly CacheItemPoolInterface $restartSignal,
        private readonly ?LoggerInterface $logger,
        private readonly ?ContainerInterface $rateLimiters,
    ) {
        $this->stopAtBoot = $this->lastStop();
    }

    /**
     * @param array{class-string<Kernel>, string, bool} $kernel its class, environment and debug mode
     * @param array{body: string, headers?: array<string, string>} $message
     */
    public static function run(string $path, array $kernel, string $transport, int $timeout, array $message): void
    {
        [$bootedKernel, $consumer] = self::$booted ??= [$kernel, self::boot($path, $kernel)];
        // A process has one set of environment variables, so it cannot boot a second kernel.
        if ($kernel !== $bootedKernel || $consumer->lastStop() !== $consumer->stopAtBoot) {
            WorkerProcess::handOver($timeout);
        }
        $consumer->consume($transport, $message);
    }

    /** @param array{class-string<Kernel>, string, bool} $sender */
    private static function boot(string $path, array $sender): self
    {
        [$class, $environment, $debug] = $sender;
        chdir($path);
        $_SERVER['APP_ENV'] = $_ENV['APP_ENV'] = $environment;
        $_SERVER['APP_DEBUG'] = $_ENV['APP_DEBUG'] = $debug ? '1' : '0';
        if (class_exists(Dotenv::class) && array_filter(['.env', '.env.dist', '.env.local.php'], is_file(...)) !== []) {
            (new Dotenv())->bootEnv("$path/.env");
        }
        // @mago-expect analysis:unsafe-instantiation (bin/console makes it in the same way)
        $kernel = new $class($environment, $debug);
        $kernel->boot();
        $consumer = $kernel->getContainer()->get(self::class);
        return $consumer instanceof self ? $consumer : throw new LogicException('SchedulerBundle is not enabled');
    }

    /** @param array{body: string, headers?: array<string, string>} $message */
    private function consume(string $name, array $message): void
    {
        $transport = $this->transports->get($name);
        if (!$transport instanceof SchedulerTransport) {
            throw new LogicException("Transport \"$name\" no longer has a scheduler:// DSN");
        }
        $delivery = new Delivery($transport, $transport->decode(schedule_current()->timerId, $message));
        // Releases before 6.2 have none, and ignore the argument.
        $limiters = $this->rateLimiters?->has($name) ? [[$name => $this->rateLimiters->get($name)]] : [];
        $delivery->worker = new Worker([$name => $delivery], $this->bus, $this->events, $this->logger, ...$limiters);
        $this->events->addListener(WorkerMessageFailedEvent::class, [$delivery, 'noteFailure']);
        try {
            $delivery->worker->run(['sleep' => 0]);
        } finally {
            $this->events->removeListener(WorkerMessageFailedEvent::class, [$delivery, 'noteFailure']);
            $this->services->reset();
        }
        WorkerProcess::conclude($delivery->error(), quit: !$delivery->wasAskedForMore);
    }

    /** When messenger:stop-workers was last run. */
    private function lastStop(): mixed
    {
        $signal = $this->restartSignal->getItem(StopWorkerOnRestartSignalListener::RESTART_REQUESTED_TIMESTAMP_KEY);
        return $signal->get();
    }
}
