<?php

declare(strict_types=1);

namespace Scheduler\Integration\Symfony;

use RuntimeException;
use Symfony\Component\Messenger\Envelope;
use Symfony\Component\Messenger\Event\WorkerMessageFailedEvent;
use Symfony\Component\Messenger\Transport\Receiver\ReceiverInterface;
use Symfony\Component\Messenger\Worker;
use Throwable;

/** A receiver that gives Messenger's worker one message, and then stops it. */
final class Delivery implements ReceiverInterface
{
    public ?Worker $worker = null;
    /** False if something else stopped the worker first, such as a signal or a StopWorkerException. */
    public bool $wasAskedForMore = false;
    private bool $isAcknowledged = false;
    private ?Throwable $error = null;

    public function __construct(private readonly SchedulerTransport $transport, private readonly Envelope $envelope)
    {
    }

    /** @return iterable<Envelope> */
    // @mago-expect analysis:incompatible-return-type (Symfony 5.4 documents an array, and declares iterable)
    public function get(int $fetchSize = 1): iterable
    {
        yield $this->envelope;
        $this->wasAskedForMore = true;
        $this->worker?->stop();
    }

    /** The timer ends with its successful run. */
    public function ack(Envelope $envelope): void
    {
        $this->isAcknowledged = true;
    }

    /** Messenger has sent its own copy for a retry, or to the failure transport, so this one must not repeat. */
    public function reject(Envelope $envelope): void
    {
        $this->transport->reject($this->envelope);
    }

    public function noteFailure(WorkerMessageFailedEvent $event): void
    {
        $this->error = $event->getThrowable();
    }

    public function error(): ?Throwable
    {
        return $this->isAcknowledged ? null : $this->error ?? new RuntimeException('The message was not acknowledged');
    }
}
