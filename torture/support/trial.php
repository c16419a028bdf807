<?php

declare(strict_types=1);

use Scheduler\SchedulerException;

/** How much to do in the short form, or in the whole campaign. */
function amount(int $short, int $full): int
{
    return getenv('SHORT') ? $short : $full;
}

function expect(bool $holds, string $claim): void
{
    if (!$holds) {
        $log = implode("\n", array_slice(lines(scheduler_folder() . '/log'), -8));
        throw new RuntimeException("Expected that $claim\n$log\n");
    }
}

/** The message of the SchedulerException that $call throws, or null if it returns. */
function refusal(callable $call): ?string
{
    try {
        $call();
        return null;
    } catch (SchedulerException $error) {
        return $error->getMessage();
    }
}

function expect_refusal(callable $call, string $words): void
{
    $message = refusal($call) ?? 'none';
    expect(str_contains($message, $words), "a call throws \"$words\"; the message was: $message");
}

/** An address where nothing listens. */
function nowhere(): string
{
    static $port;
    return 'http://127.0.0.1:' . ($port ??= free_port()) . '/';
}

/** A field of /proc/PID/status, such as VmRSS or VmHWM. */
function megabytes(int $pid, string $field): float
{
    return round((int) (proc_status($pid, $field) ?? throw new RuntimeException("Process $pid has gone")) / 1024, 1);
}

/**
 * Settings for every PHP that starts from now on.
 *
 * @param array<string, string> $ini
 */
function configure(array $ini): void
{
    foreach ($ini as $name => $value) {
        $folder = dirname(write_file("conf.d/$name.ini", "$name=\"$value\"\n"));
    }
    putenv('PHP_INI_SCAN_DIR=' . getenv('SANDBOX') . "/conf.d:$folder");
}

/** @param non-empty-list<string> $wrapper a command that runs the rest of its arguments */
function start_again(array $wrapper): never
{
    pcntl_exec('/usr/bin/env', [...$wrapper, PHP_BINARY, ...$_SERVER['argv']]);
    throw new RuntimeException("Cannot run $wrapper[0]");
}

function run(string ...$argv): void
{
    exec(implode(' ', array_map(escapeshellarg(...), $argv)) . ' 2>&1', $output, $status);
    expect($status === 0, "$argv[0] succeeds: " . implode("\n", $output));
}

/** Puts scheduler.dir on a file system of its own, which only this trial's processes see. */
function use_small_disk(string $size): void
{
    if (getenv('OWN_MOUNTS') === false) {
        start_again(['OWN_MOUNTS=1', 'unshare', '--mount', ...(posix_geteuid() === 0 ? [] : ['--map-root-user'])]);
    }
    mkdir(ini_get('scheduler.dir'));
    run('mount', '-t', 'tmpfs', '-o', "size=$size,mode=755", 'tmpfs', ini_get('scheduler.dir'));
    at_exit(static function (): void {
        remove(scheduler_folder());
        run('umount', '--lazy', ini_get('scheduler.dir'));
    });
}
