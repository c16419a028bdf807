<?php

// Runs the named files of rows/, or all, each in a process and a scratch folder of its own.

declare(strict_types=1);

require __DIR__ . '/../php-tests/support/harness.inc';

$known = array_map(static fn (string $file) => basename($file, '.php'), glob(__DIR__ . '/rows/*.php') ?: []);
$chosen = array_slice($argv, 1) ?: $known;
$unknown = array_diff($chosen, $known);
if ($unknown !== []) {
    fprintf(STDERR, "No row is named %s. The rows are: %s\n", implode(', ', $unknown), implode(' ', $known));
    exit(2);
}

$failed = [];
foreach ($chosen as $row) {
    echo "\n== $row\n";
    putenv('SCHEDULER_SCRATCH=' . (string) getenv('SANDBOX') . "/$row");
    mkdir(scratch());
    /** @var array<string, string> $own */
    $own = is_file(__DIR__ . "/rows/$row.ini") ? parse_ini_file(__DIR__ . "/rows/$row.ini") : [];
    $ini = ini_arguments($own + ['auto_prepend_file' => __DIR__ . '/support/prelude.php', 'memory_limit' => -1]);
    $status = 0;
    passthru(implode(' ', array_map('escapeshellarg', [PHP_BINARY, ...$ini, __DIR__ . "/rows/$row.php"])), $status);
    if ($status !== 0) {
        $failed[] = $row;
    }
}
if ($failed !== []) {
    fprintf(STDERR, "\nThese rows did not run to their end: %s\n", implode(' ', $failed));
    exit(1);
}
