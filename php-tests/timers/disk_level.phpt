--TEST--
Disk use stays level while 100,000 timers are rescheduled over and over
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$url = 'http://127.0.0.1:' . free_port();
mt_srand(1);
$sizeAfter = function (int $rounds) use ($url): int {
    for ($round = 0; $round < $rounds; $round++) {
        schedule_batch(fn () => array_map(fn (int $n) => schedule_in(mt_rand(3600, 90_000), $url, "t$n"), range(1, 100_000)));
    }
    schedule_shutdown();
    clearstatcache();
    return filesize(scheduler_folder() . '/timers.db');
};
$early = $sizeAfter(2);
show('level', $sizeAfter(2) < 1.3 * $early);
show('timers', schedule_stats()['waiting']);
?>
--EXPECT--
level: true
timers: 100000
