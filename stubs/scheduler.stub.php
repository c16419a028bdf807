<?php

/**
 * The `scheduler` extension, for editors and static analysis. Never include this file.
 *
 * A time is a DateTimeInterface, Unix seconds, or text for PHP's date parser, such as 'tomorrow 09:00'.
 * A duration is a DateInterval, seconds, or text such as '250ms', '5 minutes', '1h30m' or 'PT5M'.
 * A bad argument throws a ValueError or a TypeError. Any call that reaches the scheduler may throw a
 * Scheduler\SchedulerException.
 */

namespace {
    use Scheduler\Action;
    use Scheduler\Fake;
    use Scheduler\Group;
    use Scheduler\Missed;
    use Scheduler\Outcome;
    use Scheduler\Overlap;
    use Scheduler\Retry;
    use Scheduler\Run;
    use Scheduler\State;
    use Scheduler\Timer;

    /**
     * Runs an action once, at a time. A past time runs at once.
     *
     * @param Action|string $url What to do. A string is an http or https URL to GET.
     * @param ?string $id Replaces the timer that has this id. Null makes a new id.
     * @param ?string $group Null means 'default', or the group being synced.
     * @param ?Retry $retry Null means `new Retry()`, or one attempt for a Command.
     * @param DateInterval|string|int|float|null $timeout For each attempt; 0 is none. Null means 5 minutes for
     *     a request, 1 hour for a Call and none for a Command.
     * @param ?string $lock Timers with the same lock run one at a time.
     * @param bool $replace False keeps a timer that is still to run under this id.
     * @return string The timer's id.
     */
    function schedule_at(
        DateTimeInterface|string|int|float $time,
        Action|string $url,
        ?string $id = null,
        ?string $group = null,
        ?Retry $retry = null,
        DateInterval|string|int|float|null $timeout = null,
        ?string $lock = null,
        bool $replace = true,
    ): string {
    }

    /**
     * Runs an action once, after a delay. The other parameters are those of schedule_at().
     *
     * @return string The timer's id.
     */
    function schedule_in(
        DateInterval|string|int|float $delay,
        Action|string $url,
        ?string $id = null,
        ?string $group = null,
        ?Retry $retry = null,
        DateInterval|string|int|float|null $timeout = null,
        ?string $lock = null,
        bool $replace = true,
    ): string {
    }

    /**
     * Runs an action at a fixed interval of 1 ms or more. Declaring the same timer again changes nothing.
     *
     * @param ?string $id Null derives one from the group, the interval and the action.
     * @param ?Retry $retry Null retries only a run that could not begin. Retries end at the next occurrence.
     * @param DateTimeInterface|string|int|float|null $start The first run. Null means one interval from now.
     * @param DateTimeInterface|string|int|float|null $until No occurrence comes after this.
     * @param ?int $times The timer is gone after this many occurrences have started.
     * @param DateInterval|string|int|float $jitter Delays each occurrence by up to this much.
     * @return string The timer's id.
     */
    function schedule_every(
        DateInterval|string|int|float $interval,
        Action|string $url,
        ?string $id = null,
        ?string $group = null,
        ?Retry $retry = null,
        DateInterval|string|int|float|null $timeout = null,
        ?string $lock = null,
        DateTimeInterface|string|int|float|null $start = null,
        DateTimeInterface|string|int|float|null $until = null,
        ?int $times = null,
        Overlap $overlap = Overlap::Skip,
        Missed $missed = Missed::RunOnce,
        DateInterval|string|int|float $jitter = 0,
    ): string {
    }

    /**
     * Runs an action by the calendar. The other parameters are those of schedule_every().
     *
     * @param string $expression Five fields, or six with seconds first.
     * @param DateTimeZone|string|null $timezone Null means PHP's time zone when the timer is created.
     * @return string The timer's id.
     */
    function schedule_cron(
        string $expression,
        Action|string $url,
        ?string $id = null,
        ?string $group = null,
        ?Retry $retry = null,
        DateInterval|string|int|float|null $timeout = null,
        ?string $lock = null,
        DateTimeInterface|string|int|float|null $start = null,
        DateTimeInterface|string|int|float|null $until = null,
        ?int $times = null,
        Overlap $overlap = Overlap::Skip,
        Missed $missed = Missed::RunOnce,
        DateInterval|string|int|float $jitter = 0,
        DateTimeZone|string|null $timezone = null,
    ): string {
    }

    /**
     * Commits every timer that $work creates or cancels at once, or none if it does not return.
     *
     * @template T
     * @param callable(): T $work
     * @return T
     */
    function schedule_batch(callable $work): mixed
    {
    }

    /** Removes a timer; a run in progress goes on. False when there is no such timer. */
    function schedule_cancel(string $id): bool
    {
    }

    /** Keeps a timer from starting until it is resumed. False when there is no such timer. */
    function schedule_pause(string $id): bool
    {
    }

    /** False when there is no such timer. */
    function schedule_resume(string $id): bool
    {
    }

    /** Runs a timer now, also one that has failed. False when there is no such timer. */
    function schedule_trigger(string $id): bool
    {
    }

    /** Ends the run in progress; a recurring timer stays scheduled. False when it is not running. */
    function schedule_stop(string $id): bool
    {
    }

    /** A group needs no creating, and may be empty. */
    function schedule_group(string $name): Group
    {
    }

    function schedule_get(string $id): ?Timer
    {
    }

    /** @return Iterator<int, Timer> Soonest first, fetched page by page, and each timer once. */
    function schedule_list(?string $group = null, ?State $state = null): Iterator
    {
    }

    /** @return list<Run> Newest first. */
    function schedule_history(
        ?string $id = null,
        ?string $group = null,
        ?Outcome $outcome = null,
        int $limit = 100,
    ): array {
    }

    /**
     * The runtime, its timers by state, and its runs by outcome since the store was made.
     *
     * @return array{
     *     pid: int, waiting: int, running: int, paused: int, failed: int,
     *     runs: array{succeeded: int, failed: int, timed_out: int, stopped: int, interrupted: int, skipped: int},
     *     version: string, started_at: float
     * }
     */
    function schedule_stats(): array
    {
    }

    /** @return list<DateTimeImmutable> A cron expression's next occurrences, strictly after $after or now. */
    function schedule_preview(
        string $expression,
        int $count = 5,
        DateTimeInterface|string|int|float|null $after = null,
        DateTimeZone|string|null $timezone = null,
    ): array {
    }

    /**
     * The run that this request or process serves.
     *
     * @throws Scheduler\VerificationException For anyone else's request. Uncaught, it answers 403.
     */
    function schedule_current(): Run
    {
    }

    /**
     * The check of schedule_current(), without PHP's request globals.
     *
     * @param string $requestUri The path and query, as they were sent.
     * @param array<string, string|list<string|null>> $headers With names in any case.
     * @throws Scheduler\VerificationException
     */
    function schedule_verify(string $method, string $requestUri, array $headers, string $body): Run
    {
    }

    /**
     * Restarts the current run's timeout. False when the handler should wind up: the run was stopped or has
     * timed out, its timer was paused, cancelled or replaced, or a worker's code has changed.
     *
     * @phpstan-impure
     */
    function schedule_heartbeat(): bool
    {
    }

    /** Runs what is due now, waits for it, and returns the number of runs. Needs no resident runtime. */
    function schedule_run_due(): int
    {
    }

    /** Lets runs in progress finish, then ends the runtime. Timers stay stored. False when none was running. */
    function schedule_shutdown(): bool
    {
    }

    /**
     * Answers the current request with the control page. Call it before any output, for both GET and POST.
     *
     * @param callable(): bool $authorize asked on every request; anything but true answers 403
     */
    function schedule_dashboard(callable $authorize): void
    {
    }

    /** Timers by state, runs by outcome, lateness and the age of the oldest due timer, in Prometheus's text format. */
    function schedule_metrics(): string
    {
    }

    /** For tests: until Fake::restore(), this process uses a private in-memory scheduler with a frozen clock. */
    function schedule_fake(): Fake
    {
    }
}

namespace Scheduler {
    /** What a timer does: an Http, a Webhook, a Call or a Command. A plain string is `new Http($string)`. */
    interface Action
    {
    }

    /** A request to an address that you trust, signed for schedule_current(). */
    final class Http implements Action
    {
        /**
         * @param ?string $method Null means GET, or POST with a body.
         * @param array<string|int|float|\Stringable|list<string>> $headers By name, or as 'Name: value' lines.
         * @param array<mixed>|string|null $body An array is sent as a form.
         * @param mixed $json Sent as JSON, in place of $body.
         */
        public function __construct(
            public readonly string $url,
            public readonly ?string $method = null,
            public readonly array $headers = [],
            public readonly array|string|null $body = null,
            public readonly mixed $json = null,
        ) {
        }
    }

    /** A POST to someone else's address: public hosts only, signed as Standard Webhooks specifies. */
    final class Webhook implements Action
    {
        /** @param string $secret Base64, with or without `whsec_` before it. It cannot be read back. */
        public function __construct(
            public readonly string $url,
            public readonly mixed $json,
            #[\SensitiveParameter] string $secret,
        ) {
        }
    }

    /** A function, method or invokable class, run in a warm PHP worker. */
    final class Call implements Action
    {
        /**
         * @param array{string, string}|string $callable 'function', 'Class::method', [Class::class, 'method']
         *     or an invokable class's name.
         * @param array<mixed> $arguments Scalars and arrays. String keys are named arguments.
         * @param ?string $bootstrap The file that loads the code. Null means the scheduler.bootstrap setting.
         */
        public function __construct(
            public readonly array|string $callable,
            public readonly array $arguments = [],
            public readonly ?string $bootstrap = null,
        ) {
        }
    }

    /** A program and its arguments; no shell. */
    final class Command implements Action
    {
        /**
         * @param list<string|int|float|\Stringable> $argv
         * @param array<string, string|int|float|\Stringable> $env
         */
        public function __construct(
            public readonly array $argv,
            public readonly ?string $cwd = null,
            public readonly array $env = [],
        ) {
        }

        /** A PHP script, run by the CLI that matches this PHP. */
        public static function php(string $script, string ...$arguments): Command
        {
        }
    }

    /** Waits $delay after the first failure, and $factor times longer after each one, up to $maxDelay. */
    final class Retry
    {
        /** @param ?int $attempts Counts the first one. Null means no limit. */
        public function __construct(
            ?int $attempts = 40,
            \DateInterval|string|int|float $delay = 1,
            float $factor = 2.0,
            \DateInterval|string|int|float $maxDelay = 3600,
        ) {
        }
    }

    enum State: string
    {
        case Waiting = 'waiting';
        case Running = 'running';
        /** By itself or by its group. */
        case Paused = 'paused';
        /** A one-off timer with no attempts left. It is kept until it is triggered or cancelled. */
        case Failed = 'failed';
    }

    enum Outcome: string
    {
        case Succeeded = 'succeeded';
        case Failed = 'failed';
        case TimedOut = 'timed_out';
        case Stopped = 'stopped';
        /** Cut short by a crash or a shutdown, and repeated under the same run id. */
        case Interrupted = 'interrupted';
        case Skipped = 'skipped';
    }

    /** What to do when an occurrence is due and the last run has not ended. */
    enum Overlap: string
    {
        case Skip = 'skip';
        case Wait = 'wait';
        case Allow = 'allow';
    }

    /** What to do about occurrences that are over 60 seconds late, or passed during a pause. */
    enum Missed: string
    {
        case RunOnce = 'run_once';
        case RunAll = 'run_all';
        case Skip = 'skip';
    }

    /** A timer as it was when it was read. */
    final class Timer
    {
        public readonly string $id;
        public readonly string $group;
        public readonly State $state;
        public readonly Action $action;
        public readonly ?\DateTimeImmutable $nextAt;
        /** In seconds. */
        public readonly ?float $interval;
        public readonly ?string $cron;
        public readonly ?string $timezone;
        public readonly ?string $lock;
        /** Failed attempts since the last success. */
        public readonly int $failures;
        public readonly ?Run $lastRun;
        public readonly \DateTimeImmutable $createdAt;

        private function __construct()
        {
        }
    }

    /** One attempt at one occurrence. */
    final class Run
    {
        /** The same for every attempt at one occurrence: a key for handlers that must not act twice. */
        public readonly string $id;
        public readonly string $timerId;
        public readonly string $group;
        /** From 1. */
        public readonly int $attempt;
        public readonly \DateTimeImmutable $dueAt;
        public readonly \DateTimeImmutable $startedAt;
        public readonly ?\DateTimeImmutable $finishedAt;
        /** Null while it runs. */
        public readonly ?Outcome $outcome;
        /** The HTTP status or the exit code. */
        public readonly ?int $status;
        /** The first 8 KiB of the response body or output, or a Call's return value as JSON. */
        public readonly ?string $result;
        public readonly ?string $error;

        private function __construct()
        {
        }
    }

    /**
     * What schedule_list() returns.
     *
     * @implements \Iterator<int, Timer>
     */
    final class TimerIterator implements \Iterator
    {
        private function __construct()
        {
        }

        public function current(): ?Timer
        {
        }

        public function key(): int
        {
        }

        public function next(): void
        {
        }

        public function rewind(): void
        {
        }

        public function valid(): bool
        {
        }
    }

    final class Group
    {
        public readonly string $name;

        private function __construct()
        {
        }

        /** Nothing in the group starts, timers added later included. */
        public function pause(): void
        {
        }

        public function resume(): void
        {
        }

        public function isPaused(): bool
        {
        }

        /**
         * @return array{waiting: int, running: int, paused: int, failed: int, concurrency: ?int, per_second: ?float}
         */
        public function stats(): array
        {
        }

        /** Cancels its timers, stops their runs, and returns how many timers there were. */
        public function clear(): int
        {
        }

        /** Sets both limits: runs at once, and starts a second. Null means none. */
        public function limit(?int $concurrency = null, ?float $perSecond = null): void
        {
        }

        /**
         * Runs $action when a run in this group fails for good. A Call gets the Run as its last argument,
         * and a request gets it as JSON. Null removes the handler.
         */
        public function onFailure(Action|string|null $action): void
        {
        }

        /**
         * A batch after which the group holds exactly the timers that $declare created.
         *
         * @param callable(): mixed $declare
         */
        public function sync(callable $declare): void
        {
        }
    }

    /** Closures on timers, inside one CLI process. Nothing is stored. Callbacks get no arguments. */
    final class Loop
    {
        /** @param bool $fork Runs each firing in a child process, so that a slow one delays no other. */
        public function __construct(bool $fork = false)
        {
        }

        /** @return int The id for cancel(). */
        public function at(\DateTimeInterface|string|int|float $time, callable $callback): int
        {
        }

        /** @return int The id for cancel(). */
        public function in(\DateInterval|string|int|float $delay, callable $callback): int
        {
        }

        /** @return int The id for cancel(). */
        public function every(\DateInterval|string|int|float $interval, callable $callback): int
        {
        }

        /** @return int The id for cancel(). */
        public function cron(string $expression, callable $callback, \DateTimeZone|string|null $timezone = null): int
        {
        }

        public function cancel(int $id): bool
        {
        }

        /** Returns when no timer is left, or after stop(), and every child has ended. */
        public function run(): void
        {
        }

        /** The timers stay, for the next run(). */
        public function stop(): void
        {
        }
    }

    final class Fake
    {
        private function __construct()
        {
        }

        /**
         * Moves the clock. Nothing is sent or run: $handler, if given, stands in for each action,
         * with schedule_current() working, and fails the run by throwing.
         *
         * @param (callable(Timer): mixed)|null $handler
         * @return list<Timer> The timers that fired, in order.
         */
        public function advance(\DateInterval|string|int|float $by, ?callable $handler = null): array
        {
        }

        /** Drops the fake's timers, and goes back to the real scheduler. */
        public function restore(): void
        {
        }
    }

    /** A failure of the environment. The message says what failed, where, and what to do. */
    class SchedulerException extends \RuntimeException
    {
    }

    /** The request or process does not come from this scheduler. Its code is 403. */
    final class VerificationException extends SchedulerException
    {
    }

    /** Thrown by a Call: fail without retrying. */
    class PermanentFailure extends \RuntimeException
    {
    }

    /** Thrown by a Call: run again after $delay, without using up an attempt. */
    final class RetryLater extends \RuntimeException
    {
        public function __construct(\DateInterval|string|int|float $delay)
        {
        }
    }
}

namespace Scheduler\Internal {
    /**
     * The program behind bin/php-scheduler. Returns its exit code.
     *
     * @internal
     * @param list<string> $arguments
     */
    function command_line(array $arguments): int
    {
    }
}
