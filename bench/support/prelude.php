<?php

// Loaded before each row.

declare(strict_types=1);

require_once __DIR__ . '/../../php-tests/support/harness.inc';
require_once __DIR__ . '/options.php';
require_once __DIR__ . '/report.php';
require_once __DIR__ . '/timing.php';
require_once __DIR__ . '/workloads.php';
require_once __DIR__ . '/wide.php';

spl_autoload_register(static function (string $class): void {
    if (str_starts_with($class, 'Bench\\')) {
        $name = substr($class, strlen('Bench\\'));
        require is_file(__DIR__ . "/$name.php") ? __DIR__ . "/$name.php" : __DIR__ . "/../contenders/$name.php";
    }
});
