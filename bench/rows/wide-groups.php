<?php

// Every function, with the timers spread over 10,000 groups.

declare(strict_types=1);

namespace Bench;

function_table([100, 100 + scaled(99_900), 100 + scaled(999_900)], distant_url(...), groups: 10_000);
