<?php

declare(strict_types=1);

namespace Scheduler\Integration\Symfony;

use InvalidArgumentException;
use Scheduler\Integration\Option;
use Scheduler\Integration\Project;
use Symfony\Component\HttpKernel\KernelInterface;
use Symfony\Component\Messenger\Transport\Serialization\SerializerInterface;
use Symfony\Component\Messenger\Transport\TransportFactoryInterface;

final class SchedulerTransportFactory implements TransportFactoryInterface
{
    public function __construct(private readonly KernelInterface $kernel)
    {
    }

    /** @param array<mixed> $options */
    public function supports(string $dsn, array $options): bool
    {
        return str_starts_with($dsn, 'scheduler://');
    }

    /** @param array<mixed> $options */
    public function createTransport(string $dsn, array $options, SerializerInterface $serializer): SchedulerTransport
    {
        parse_str(explode('?', $dsn, 2)[1] ?? '', $query);
        $options = $query + $options;
        foreach (array_diff(array_keys($options), ['transport_name', 'path', 'timeout']) as $unknown) {
            throw new InvalidArgumentException("Unknown option \"$unknown\"; there are \"path\" and \"timeout\"");
        }
        return new SchedulerTransport(
            is_string($options['transport_name'] ?? null) ? $options['transport_name'] : 'default',
            Project::locate($this->kernel->getProjectDir(), $options['path'] ?? null),
            $this->kernel,
            $serializer,
            Option::number($options, 'timeout', 3600),
        );
    }
}
