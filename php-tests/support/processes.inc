<?php

declare(strict_types=1);

use Support\Process;
use Support\Site;

/**
 * Starts a PHP script that has the extension and shares this test's scheduler.
 *
 * @param string $code with or without its opening tag
 * @param array<string, string|int> $ini
 * @param array<string, string> $env added to this process's
 */
function start_php(string $code, array $ini = [], array $env = [], ?string $user = null): Process
{
    $script = write_php('script-' . bin2hex(random_bytes(4)) . '.php', $code);
    $ini += ['display_errors' => 1, 'log_errors' => 0, 'error_reporting' => E_ALL];
    return new Process([PHP_BINARY, ...ini_arguments($ini), $script], $env, $user);
}

/**
 * Runs such a script to its end, and returns what it printed.
 *
 * @param array<string, string|int> $ini
 * @param array<string, string> $env
 */
function run_php(string $code, array $ini = [], array $env = [], ?string $user = null): string
{
    $process = start_php($code, $ini, $env, $user);
    $process->wait();
    return $process->output();
}

/**
 * @param array<string, string|int> $ini
 * @return list<string>
 */
function ini_arguments(array $ini): array
{
    $arguments = [];
    foreach ($ini as $name => $value) {
        array_push($arguments, '-d', "$name=$value");
    }
    return $arguments;
}

/** The php-cgi that belongs to this PHP. */
function cgi_binary(): string
{
    return dirname(PHP_BINARY) . '/' . str_replace('php', 'php-cgi', basename(PHP_BINARY));
}

/** One of a process's files in /proc, or null once it has gone. */
function proc_file(int $pid, string $name): ?string
{
    return @file_get_contents("/proc/$pid/$name") ?: null;
}

/** The first word of a field in /proc/PID/status, such as PPid, Uid or VmRSS. */
function proc_status(int $pid, string $field): ?string
{
    return preg_match("/^$field:\s+(\S+)/m", proc_file($pid, 'status') ?? '', $match) ? $match[1] : null;
}

/** False for a zombie too, once its last thread has gone and with it its locks. */
function is_alive(int $pid): bool
{
    return !in_array(proc_status($pid, 'State'), [null, 'Z', 'X'], true) || (int) proc_status($pid, 'Threads') > 1;
}

/** @return list<int> */
function child_pids(int $parent): array
{
    $pids = array_map(static fn (string $path) => (int) basename($path), glob('/proc/[0-9]*') ?: []);
    return array_values(array_filter($pids, static fn (int $pid) => (int) proc_status($pid, 'PPid') === $parent));
}

/** The processor time that a process's present threads have used. */
function cpu_seconds(int $pid): float
{
    $threads = glob("/proc/$pid/task/*/schedstat") ?: [];
    if ($threads !== []) {
        return array_sum(array_map(static fn (string $file) => (int) @file_get_contents($file), $threads)) / 1e9;
    }
    $fields = explode(' ', (string) strrchr(proc_file($pid, 'stat') ?? throw new LogicException("No pid $pid"), ')'));
    return ((int) $fields[12] + (int) $fields[13]) / 100;
}

function wait_for_exit(int ...$pids): void
{
    foreach ($pids as $pid) {
        wait_for(static fn () => !is_alive($pid), "process $pid to end");
    }
}

/** `kill -9`, in the order given; returns when all have gone. */
function kill_hard(int ...$pids): void
{
    foreach ($pids as $pid) {
        $pid > 1 || throw new LogicException("Refusing to kill pid $pid");
        posix_kill($pid, SIGKILL);
    }
    wait_for_exit(...$pids);
}

/** For a --SKIPIF-- section. */
function skip_unless_root(): void
{
    posix_geteuid() === 0 || exit('skip needs root, to act as another user');
}

/** For a --SKIPIF-- section. Only a PHP other than the system's may lack FPM. */
function skip_without_fpm(): void
{
    getenv('PHP') === false || Site::binary() !== null || exit('skip this PHP has no php-fpm');
}
