<?php

// The one file that a test requires. ../README.md shows what it offers.

declare(strict_types=1);

require_once __DIR__ . '/scratch.inc';
require_once __DIR__ . '/wait.inc';
require_once __DIR__ . '/processes.inc';
require_once __DIR__ . '/scheduler.inc';

// Not every PHP has pcntl, which defines these; posix_kill() needs only the numbers.
extension_loaded('pcntl') || array_map(
    'define',
    ['SIGINT', 'SIGKILL', 'SIGUSR1', 'SIGUSR2', 'SIGTERM', 'SIGCONT', 'SIGSTOP'],
    [2, 9, 10, 12, 15, 18, 19],
);

spl_autoload_register(static function (string $class): void {
    if (str_starts_with($class, 'Support\\')) {
        require __DIR__ . '/' . substr($class, strlen('Support\\')) . '.inc';
    }
});

// Removing the folder ends the test's runtime too.
at_exit(static fn () => remove(scratch()));
