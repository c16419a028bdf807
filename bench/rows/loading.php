<?php

// What the extension costs a PHP that never calls it.

declare(strict_types=1);

namespace Bench;

use RuntimeException;

$run = static function (string ...$argv): void {
    $silent = [1 => ['file', '/dev/null', 'w'], 2 => ['file', '/dev/null', 'w']];
    $pipes = [];
    $process = proc_open(array_values($argv), $silent, $pipes);
    ($process !== false && proc_close($process) === 0) || throw new RuntimeException("$argv[0] failed");
};
$page = write_php('empty.php', '');
$cgi = dirname(PHP_BINARY) . '/' . str_replace('php', 'php-cgi', basename(PHP_BINARY));
$requests = scaled(100_000);

$case = static fn (string ...$options) => static function () use ($options, $run, $page, $cgi, $requests): array {
    $process = median(call_times(static fn () => $run(PHP_BINARY, ...$options, ...[$page]), scaled_seconds(1)));
    $repeated = seconds_taken(static fn () => $run($cgi, ...$options, ...["-T$requests", $page]));
    return ['process ms' => $process / 1e3, 'request us' => $repeated * 1e6 / $requests];
};
$module = (string) getenv('SCHEDULER_MODULE');
$rows = medians(['without' => $case('-n'), 'with' => $case('-n', "-dextension=$module")]);
table('Loading the extension without calling it', $rows);
verdict('under 1 ms for a process', $rows['with']['process ms'] - $rows['without']['process ms'] < 1);
verdict('under 1 us for a request', $rows['with']['request us'] - $rows['without']['request us'] < 1);
