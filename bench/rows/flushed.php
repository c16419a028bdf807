<?php

// One flushed call at a time.

declare(strict_types=1);

namespace Bench;

$rows = contest(call_time(...));
table('One flushed call', $rows);
ratio($rows, 'median us', 1, moreIsBetter: false);
