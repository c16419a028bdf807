<?php

// The first call of a request under php-fpm, which is what a site pays, as the store grows.

declare(strict_types=1);

namespace Bench;

use Support\Site;

$calls = [
    'at' => 'schedule_at(time() + mt_rand(3600, 90000), $url)',
    're-arm' => 'schedule_in(mt_rand(3600, 90000), $url, id: "turn")',
    'identical declaration' => 'schedule_every("1 day", $url)',
    'get' => 'schedule_get("turn")',
    'stats' => 'schedule_stats()',
];
$site = new Site(['pm' => 'static', 'pm.max_children' => 2]);
[$rows, $stored] = [[], 0];
foreach ([100, 100 + scaled(99_900), 100 + scaled(999_900)] as $size) {
    in_batches($size - $stored, static fn () => schedule_at(scattered_time(), distant_url()));
    $stored = $size;
    foreach ($calls as $name => $call) {
        $site->page('/call.php', "\$url = 'http://127.0.0.1:1/'; \$t = hrtime(true); $call; echo hrtime(true) - \$t;");
        $times = array_map(static fn () => (int) $site->get('/call.php') / 1e3, range(1, scaled(500)));
        $rows[$name][format($size)] = median($times);
    }
}
table('Median microseconds for a call from php-fpm, by timers stored', $rows);
