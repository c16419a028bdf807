<?php

// One call at a time, with and without a flush.

declare(strict_types=1);

namespace Bench;

$measure = static fn (Contender $contender) => spread(call_times(adder($contender), scaled_seconds(1)), 'us');
foreach (['One flushed call' => true, 'One call that is flushed later' => false] as $title => $durable) {
    $rows = contest($measure, $durable);
    table($title, $rows);
    ratio($rows, 'median us', 1, moreIsBetter: false);
}
