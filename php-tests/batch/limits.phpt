--TEST--
A batch takes 100,000 timers and 256 MiB
--FILE--
<?php

use Scheduler\Http;

require __DIR__ . '/../support/harness.inc';

foreach (['http://127.0.0.1/', new Http('http://127.0.0.1/', body: str_repeat('a', 1_000_000))] as $action) {
    $count = 0;
    show_error(function () use ($action, &$count): void {
        schedule_batch(function () use ($action, &$count): void {
            for (; true; $count++) {
                schedule_in(60, $action);
            }
        });
    });
    show('accepted', $count);
}
show('a runtime was started', file_exists(scheduler_folder()));
?>
--EXPECT--
ValueError: A batch must not hold more than 100000 timers
accepted: 100000
ValueError: A batch must not be larger than 256 MiB
accepted: 268
a runtime was started: false
