<?php

declare(strict_types=1);

/** @return list<array<string, mixed>> the store's timers and groups, as `export` gives them, and its history */
function contents(): array
{
    $program = [PHP_BINARY, __DIR__ . '/../../bin/php-scheduler', '--no-autostart', 'export'];
    exec(implode(' ', array_map(escapeshellarg(...), $program)), $lines, $status);
    $status === 0 || throw new RuntimeException('The export failed');
    $history = 'echo json_encode(schedule_history(outcome: Scheduler\Outcome::Failed));';
    $lines[] = run_php($history, ['scheduler.autostart' => 0, 'date.timezone' => 'UTC']);
    // The first line holds the version of the export's own format.
    return array_map(static fn (string $line) => json_decode($line, true), array_slice($lines, 1));
}

/** Whether $found has all of $expected; a later version may add fields. */
function has_all(mixed $found, mixed $expected): bool
{
    if (!is_array($expected) || !is_array($found)) {
        return $found === $expected;
    }
    $lacks = static fn ($value, $key) => !array_key_exists($key, $found) || !has_all($found[$key], $value);
    return array_filter($expected, $lacks, ARRAY_FILTER_USE_BOTH) === [];
}

function unpack_store(string $archive): void
{
    remove(scheduler_folder());
    mkdir(scheduler_folder(), 0700, true);
    passthru('tar -xzof ' . escapeshellarg($archive) . ' -C ' . escapeshellarg(scheduler_folder()));
}
