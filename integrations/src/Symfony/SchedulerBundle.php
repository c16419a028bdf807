<?php

declare(strict_types=1);

namespace Scheduler\Integration\Symfony;

use Symfony\Component\DependencyInjection\ContainerBuilder;
use Symfony\Component\DependencyInjection\ContainerInterface;
use Symfony\Component\DependencyInjection\Reference;
use Symfony\Component\HttpKernel\Bundle\Bundle;

final class SchedulerBundle extends Bundle
{
    public function build(ContainerBuilder $container): void
    {
        $container->register(SchedulerTransportFactory::class)
            ->addArgument(new Reference('kernel'))
            ->addTag('messenger.transport_factory');
        $container->register(Consumer::class)
            ->setPublic(true)
            ->setArguments([
                new Reference('messenger.receiver_locator'),
                new Reference('messenger.routable_message_bus'),
                new Reference('event_dispatcher'),
                new Reference('services_resetter'),
                new Reference('cache.messenger.restart_workers_signal'),
                new Reference('logger', ContainerInterface::NULL_ON_INVALID_REFERENCE),
                new Reference('messenger.rate_limiter_locator', ContainerInterface::NULL_ON_INVALID_REFERENCE),
            ])
            ->addTag('monolog.logger', ['channel' => 'messenger']);
    }
}
