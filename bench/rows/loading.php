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

$module = (string) getenv('SCHEDULER_MODULE');
// The cases take turns at each process, since the machine's speed drifts by more than they differ.
$samples = [];
for ($turn = 0; $turn < scaled(500); $turn++) {
    foreach (['without' => ['-n'], 'with' => ['-n', "-dextension=$module"]] as $case => $options) {
        $once = seconds_taken(static fn () => $run(PHP_BINARY, ...$options, ...[$page]));
        $samples[$case]['process ms'][] = $once * 1e3;
        if ($turn < rounds()) {
            $repeated = seconds_taken(static fn () => $run($cgi, ...$options, ...["-T$requests", $page]));
            $samples[$case]['request us'][] = $repeated * 1e6 / $requests;
        }
    }
}
$rows = array_map(static fn (array $figures) => array_map(median(...), $figures), $samples);
table('Loading the extension without calling it', $rows);
verdict('under 1 ms for a process', $rows['with']['process ms'] - $rows['without']['process ms'] < 1);
verdict('under 1 us for a request', $rows['with']['request us'] - $rows['without']['request us'] < 1);
