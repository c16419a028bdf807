<?php

declare(strict_types=1);

namespace Support;

use RuntimeException;

/** One of several hosts: a scheduler.dir, and so a runtime, of its own. */
final class Host
{
    /** @var array<string, string|int> */
    public readonly array $ini;
    public readonly string $dir;

    /** @param array<string, string|int> $ini */
    public function __construct(?string $database, array $ini = [], ?string $dir = null)
    {
        $this->dir = $dir ?? scratch_folder('host') . '/scheduler';
        $this->ini = $ini + ['scheduler.dir' => $this->dir]
            + ($database === null ? [] : ['scheduler.database' => "\"$database\""]);
    }

    /** @return list<self> with their runtimes started */
    public static function several(int $count, string $database): array
    {
        $hosts = array_map(static fn () => new self($database), range(1, $count));
        array_map(static fn (self $host) => $host->pid(), $hosts);
        return $hosts;
    }

    /** The same host, as seen by a process with another scheduler.database. */
    public function with(?string $database): self
    {
        return new self($database, dir: $this->dir);
    }

    public function start(string $code): Process
    {
        return start_php($code, $this->ini);
    }

    /** The value of an expression, by way of JSON. What it throws there is thrown here, as a RuntimeException. */
    public function value(string $expression): mixed
    {
        $output = run_php("try { echo json_encode([$expression]); } "
            . 'catch (Throwable $error) { echo $error->getMessage(); }', $this->ini);
        $wrapped = json_decode($output, true);
        return is_array($wrapped) ? $wrapped[0] : throw new RuntimeException($output);
    }

    /** Starts the runtime if there is none. */
    public function pid(): int
    {
        return (int) $this->value('schedule_stats()["pid"]');
    }

    /** What `php-scheduler` prints. */
    public function cli(string ...$arguments): string
    {
        $program = dirname(__DIR__, 2) . '/bin/php-scheduler';
        $process = new Process([PHP_BINARY, ...ini_arguments($this->ini), $program, ...$arguments]);
        $process->wait();
        return $process->output();
    }

    /** @return array<array-key, mixed> */
    public function status(): array
    {
        $output = $this->cli('status', '--json');
        $status = json_decode($output, true);
        return is_array($status) ? $status : throw new RuntimeException($output);
    }

    public function folder(): string
    {
        return "$this->dir/" . user_id() . '/' . ($this->ini['scheduler.app'] ?? 'default');
    }
}
