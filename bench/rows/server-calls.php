<?php

// Flushed calls from 16 processes to a shared database, against plain inserts into the same one.

declare(strict_types=1);

namespace Bench;

foreach (Setup::each() as $title => $setup) {
    $rows = medians($setup->contenders(parallel_calls(...)));
    table("Flushed calls from 16 processes: $title", $rows);
    ratio($rows, 'calls/s', 2, moreIsBetter: true);
}
