<?php

// From due time to the start of a closure on a Loop, at 100 timers a second.

declare(strict_types=1);

namespace Bench;

use Scheduler\Loop;

$case = static fn (bool $fork) => static function () use ($fork): array {
    $log = write_file('lateness', '');
    $loop = new Loop($fork);
    $first = microtime(true) + 0.1;
    foreach (range(1, (int) (100 * scaled_seconds(2))) as $n) {
        $due = round($first + $n / 100, 3);
        $loop->at($due, static fn () => file_put_contents($log, (microtime(true) - $due) . "\n", FILE_APPEND));
    }
    $loop->run();
    return lateness_figures(array_map(floatval(...), lines($log)));
};
table('Lateness of a Loop', medians(['in the process' => $case(false), 'in a child' => $case(true)]));
