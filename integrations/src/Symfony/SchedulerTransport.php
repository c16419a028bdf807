<?php

declare(strict_types=1);

namespace Scheduler\Integration\Symfony;

use DateTimeImmutable;
use Scheduler\Call;
use Scheduler\Integration\Project;
use Scheduler\SchedulerException;
use Scheduler\Timer;
use Symfony\Component\HttpKernel\KernelInterface;
use Symfony\Component\Messenger\Envelope;
use Symfony\Component\Messenger\Exception\LogicException;
use Symfony\Component\Messenger\Exception\TransportException;
use Symfony\Component\Messenger\Stamp\DelayStamp;
use Symfony\Component\Messenger\Stamp\SentToFailureTransportStamp;
use Symfony\Component\Messenger\Stamp\TransportMessageIdStamp;
use Symfony\Component\Messenger\Transport\Receiver\ListableReceiverInterface;
use Symfony\Component\Messenger\Transport\Receiver\MessageCountAwareInterface;
use Symfony\Component\Messenger\Transport\Serialization\SerializerInterface;
use Symfony\Component\Messenger\Transport\TransportInterface;
use ValueError;

/** A transport in which each message is a timer. */
final class SchedulerTransport implements TransportInterface, ListableReceiverInterface, MessageCountAwareInterface
{
    /** A failure transport's timers are due this many seconds later, so that only Messenger's commands reach them. */
    private const HELD = 1000 * 365 * 86400;

    public function __construct(
        private readonly string $name,
        private readonly Project $project,
        private readonly KernelInterface $kernel,
        private readonly SerializerInterface $serializer,
        private readonly int $timeout,
    ) {
    }

    public function send(Envelope $envelope): Envelope
    {
        $envelope = $envelope->withoutAll(TransportMessageIdStamp::class);
        try {
            return $envelope->with(new TransportMessageIdStamp($this->store($envelope)));
            // @mago-expect analysis:avoid-catching-error (a message that is too large is a ValueError)
        } catch (SchedulerException | ValueError $error) {
            throw new TransportException($error->getMessage(), 0, $error);
        }
    }

    /**
     * For `messenger:consume` on a failure transport. Any other has nothing to give.
     *
     * @return list<Envelope>
     */
    public function get(int $fetchSize = 1): array
    {
        $first = schedule_list($this->project->group($this->name))->current();
        $left = (float) $first?->nextAt?->format('U.u') - microtime(true);
        return $first !== null && $left > self::HELD / 2 && $left <= self::HELD ? [$this->open($first)] : [];
    }

    public function ack(Envelope $envelope): void
    {
        $stamp = $envelope->last(TransportMessageIdStamp::class);
        $id = $stamp instanceof TransportMessageIdStamp ? $stamp->getId() : null;
        schedule_cancel(is_string($id) ? $id : throw new LogicException('The envelope has no TransportMessageIdStamp'));
    }

    public function reject(Envelope $envelope): void
    {
        $this->ack($envelope);
    }

    public function getMessageCount(): int
    {
        return $this->project->count($this->name);
    }

    /** @return iterable<Envelope> */
    public function all(?int $limit = null): iterable
    {
        foreach (schedule_list($this->project->group($this->name)) as $position => $timer) {
            if ($position === $limit) {
                return;
            }
            yield $this->open($timer);
        }
    }

    public function find(mixed $id): ?Envelope
    {
        $timer = is_string($id) && $id !== '' ? schedule_get($id) : null;
        return $timer !== null && $timer->group === $this->project->group($this->name) ? $this->open($timer) : null;
    }

    /** @param array{body: string, headers?: array<string, string>} $message */
    public function decode(string $id, array $message): Envelope
    {
        return $this->serializer->decode($message)->with(new TransportMessageIdStamp($id));
    }

    private function store(Envelope $envelope): string
    {
        $call = $this->project->call([Consumer::class, 'run'], [
            'kernel' => [$this->kernel::class, $this->kernel->getEnvironment(), $this->kernel->isDebug()],
            'transport' => $this->name,
            'timeout' => $this->timeout,
            'message' => $this->serializer->encode($envelope),
        ]);
        $group = $this->project->group($this->name);
        $stamp = $envelope->last(DelayStamp::class);
        $delay = $stamp instanceof DelayStamp ? max(0, $stamp->getDelay()) / 1000 : 0;
        $failure = $envelope->last(SentToFailureTransportStamp::class);
        if (!$failure instanceof SentToFailureTransportStamp || $failure->getOriginalReceiverName() === $this->name) {
            return schedule_in($delay, $call, group: $group, timeout: $this->timeout);
        }
        $held = new DateTimeImmutable(sprintf('@%.3F', microtime(true) + self::HELD + $delay));
        return schedule_at($held, $call, group: $group, timeout: $this->timeout);
    }

    private function open(Timer $timer): Envelope
    {
        /** @var array{body: string, headers?: array<string, string>}|null $message */
        $message = $timer->action instanceof Call ? $timer->action->arguments['message'] ?? null : null;
        return $this->decode($timer->id, $message ?? throw new LogicException("Timer $timer->id holds no message"));
    }
}
