<?php

// One call at a time, with scheduler.fsync=0.

declare(strict_types=1);

namespace Bench;

$rows = contest(call_time(...), durable: false);
table('One call that is flushed later', $rows);
ratio($rows, 'median us', 1, moreIsBetter: false);
