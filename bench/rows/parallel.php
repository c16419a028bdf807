<?php

// Flushed calls from 16 processes at once.

declare(strict_types=1);

namespace Bench;

$rows = contest(parallel_calls(...));
table('Flushed calls from 16 processes, due times scattered over a day', $rows);
ratio($rows, 'calls/s', 2, moreIsBetter: true);
