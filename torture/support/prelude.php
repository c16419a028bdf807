<?php

// The one file that a trial requires.

declare(strict_types=1);

require __DIR__ . '/../../php-tests/support/harness.inc';
require __DIR__ . '/workload.php';
require __DIR__ . '/trial.php';

ini_set('memory_limit', '4G');
ini_set('display_errors', 'stderr');
ini_set('log_errors', '0');
mt_srand((int) getenv('SEED'));
set_error_handler(
    static fn (int $level, string $text) => error_reporting() & $level ? throw new ErrorException($text) : true,
);
