<?php

// Every function, with a body of 100 KiB in each timer. 10,000 of them make a gigabyte.

declare(strict_types=1);

namespace Bench;

use Scheduler\Http;

$body = random_bytes(100 << 10);
function_table([100, 100 + scaled(9_900)], static fn () => new Http(distant_url(), body: $body), batchSize: 500);
