--TEST--
Timers with one lock run one at a time, and a lock ends with its run, however that ends
--FILE--
<?php

use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
$receiver->answer('/queue', delay: 0.01);
foreach (range(1, 10) as $n) {
    schedule_in(0, $receiver->url("/queue?$n"), group: "group $n", lock: 'account');
}
$queue = $receiver->wait(10);
show('most at once', max(array_column($queue, 'concurrent')));
show('in order', array_column($queue, 'uri') === array_map(fn (int $n) => "/queue?$n", range(1, 10)));

$endings = [
    'stopped' => fn () => schedule_stop('holder'),
    'cleared' => fn () => schedule_group('holders')->clear(),
    'crashed' => function (): void {
        schedule_cancel('holder');
        kill_scheduler();
        schedule_stats();
    },
];
foreach ($endings as $name => $end) {
    $receiver->hang("/hold/$name");
    schedule_in(0, $receiver->url("/hold/$name"), 'holder', 'holders', lock: 'account');
    $receiver->first("/hold/$name");
    schedule_in(0, $receiver->url("/next/$name"), $name, lock: 'account');
    let_timers_start();
    $before = schedule_get($name)->state;
    $end();
    show($name, [$before, outcomes($name)]);
}
?>
--EXPECT--
most at once: 1
in order: true
stopped: ["waiting",["succeeded"]]
cleared: ["waiting",["succeeded"]]
crashed: ["waiting",["succeeded"]]
