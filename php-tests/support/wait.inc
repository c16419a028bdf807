<?php

declare(strict_types=1);

/**
 * Returns the first truthy value of $event, or throws after the deadline.
 *
 * @template T
 * @param callable(): (T|false|null) $event
 * @return T
 */
function wait_for(callable $event, string $what = 'the event', float $seconds = 60.0): mixed
{
    $deadline = hrtime(true) + $seconds * 1e9;
    for ($pause = 500; true; $pause = min(2 * $pause, 20_000)) {
        clearstatcache();
        $value = $event();
        if ($value) {
            return $value;
        }
        if (hrtime(true) > $deadline) {
            throw new RuntimeException("Waited $seconds s in vain for $what");
        }
        usleep($pause);
    }
}

/** @return list<string> the lines of a file, once it has at least $count */
function wait_for_lines(string $path, int $count = 1): array
{
    wait_for(static fn () => count(lines($path)) >= $count, "$count lines in $path");
    return lines($path);
}

function wait_for_port(int $port): void
{
    wait_for(static fn () => @stream_socket_client("tcp://127.0.0.1:$port"), "a server on port $port");
}

/** Prints the class and message of what $call throws. */
function show_error(callable $call): void
{
    try {
        $call();
        echo "nothing was thrown\n";
    } catch (Throwable $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}

/** Prints "$label: $value" on one line, the value as JSON. */
function show(string $label, mixed $value): void
{
    echo $label, ': ', json_encode($value, JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE | JSON_THROW_ON_ERROR), "\n";
}
