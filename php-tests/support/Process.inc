<?php

declare(strict_types=1);

namespace Support;

use RuntimeException;

/** A child process that ends with the test at the latest. */
final class Process
{
    public readonly int $pid;
    /** @var resource */
    private $handle;
    private readonly string $log;
    private ?int $status = null;

    /**
     * @param list<string> $argv
     * @param array<string, string> $env added to this process's
     */
    public function __construct(array $argv, array $env = [], ?string $user = null)
    {
        $this->log = scratch('output-' . bin2hex(random_bytes(4)));
        // The death signal covers a test that is killed before it can clean up.
        $launcher = ['setpriv', '--pdeathsig', 'TERM'];
        if ($user !== null) {
            $group = (posix_getpwnam($user) ?: throw new RuntimeException("No user $user"))['gid'];
            array_push($launcher, "--reuid=$user", "--regid=$group", '--init-groups');
        }
        $streams = [['file', '/dev/null', 'r'], ['file', $this->log, 'a'], ['file', $this->log, 'a']];
        $this->handle = proc_open([...$launcher, ...$argv], $streams, $pipes, scratch(), $env + getenv())
            ?: throw new RuntimeException("Cannot start $argv[0]");
        $this->pid = $this->poll();
        at_exit($this->stop(...));
    }

    /** What it has written so far, to either stream. */
    public function output(): string
    {
        return (string) file_get_contents($this->log);
    }

    public function waitForOutput(string $text): void
    {
        wait_for(function () use ($text): bool {
            $running = $this->isRunning();
            return str_contains($this->output(), $text)
                || (!$running && throw new RuntimeException("It ended without printing $text:\n{$this->output()}"));
        }, "the output $text");
    }

    public function isRunning(): bool
    {
        $this->status === null && $this->poll();
        return $this->status === null;
    }

    /** Returns the exit code, or 128 plus the signal that ended it. */
    public function wait(float $seconds = 60.0): int
    {
        wait_for(fn () => !$this->isRunning(), "process $this->pid to end", $seconds);
        return (int) $this->status;
    }

    public function signal(int $signal): void
    {
        $this->isRunning() && posix_kill($this->pid, $signal);
    }

    public function stop(): void
    {
        $this->signal(SIGTERM);
        try {
            $this->wait(15.0);
        } catch (RuntimeException) {
            $this->kill();
        }
    }

    /** `kill -9` for it and its children. */
    public function kill(): void
    {
        if ($this->isRunning()) {
            $this->signal(SIGSTOP);
            kill_hard($this->pid, ...child_pids($this->pid));
            $this->wait();
        }
    }

    /** Returns the pid. PHP reports an exit status only once, so it is kept. */
    private function poll(): int
    {
        $state = proc_get_status($this->handle);
        if (!$state['running']) {
            $this->status = $state['signaled'] ? 128 + $state['termsig'] : $state['exitcode'];
        }
        return $state['pid'];
    }
}
