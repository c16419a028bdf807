<?php

declare(strict_types=1);

/** A path in this test's own folder. */
function scratch(string $name = ''): string
{
    $folder = getenv('SCHEDULER_SCRATCH') ?: throw new LogicException('Run this through make: see php-tests/README.md');
    return $name === '' ? $folder : "$folder/$name";
}

/** A new folder in this test's own, which every user may write to. */
function scratch_folder(string $prefix): string
{
    $folder = scratch($prefix . '-' . bin2hex(random_bytes(3)));
    mkdir($folder);
    chmod($folder, 0777);
    return $folder;
}

/** Writes a file by rename, with its folders, and returns its path. A relative one is in this test's folder. */
function write_file(string $path, string $content): string
{
    $path = str_starts_with($path, '/') ? $path : scratch($path);
    is_dir(dirname($path)) || mkdir(dirname($path), 0755, true);
    file_put_contents("$path.new", $content);
    rename("$path.new", $path);
    return $path;
}

/** Writes PHP code, given with or without its opening tag, and returns the file's path. */
function write_php(string $path, string $code): string
{
    return write_file($path, str_starts_with($code, '<?php') ? $code : "<?php $code");
}

/** @return list<string> the complete lines of a file, which may be missing or still growing */
function lines(string $path): array
{
    return array_slice(explode("\n", (string) @file_get_contents($path)), 0, -1);
}

function remove(string $path): void
{
    exec('rm -rf ' . escapeshellarg($path) . ' 2>/dev/null');
}

/** Runs $cleanup when this process ends, however the test went: the latest first, and never in a forked child. */
function at_exit(callable $cleanup): void
{
    static $cleanups = [];
    if ($cleanups === []) {
        // Registering from inside a shutdown function puts these after the test's own.
        register_shutdown_function('register_shutdown_function', static function () use (&$cleanups): void {
            foreach (array_reverse($cleanups) as [$owner, $cleanup]) {
                if ($owner === getmypid()) {
                    $cleanup();
                }
            }
        });
    }
    $cleanups[] = [getmypid(), $cleanup];
}

/**
 * A loopback port that refuses connections until something listens on it.
 *
 * It lies below the range that the kernel hands out, and is claimed by a lock that lasts as long as this process,
 * so neither a parallel test nor an outgoing connection takes it meanwhile.
 */
function free_port(): int
{
    static $claims = [];
    while (true) {
        $port = random_int(10_000, 32_000);
        $claim = @stream_socket_server("unix://\0php-scheduler-test-port-$port");
        if ($claim !== false && @stream_socket_server("tcp://127.0.0.1:$port") !== false) {
            $claims[] = $claim;
            return $port;
        }
    }
}
