--TEST--
A group's limit gives it slots of its own, or a rate
--FILE--
<?php

use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
$receiver->hang('/');
$group = schedule_group('mail');
$running = function () use ($group): int {
    let_timers_start();
    return $group->stats()['running'];
};
$group->limit(concurrency: 3);
schedule_batch(fn () => array_map(fn () => schedule_in(0, $receiver->url(), group: 'mail'), range(1, 40)));
show('three', $running());
$group->limit(concurrency: 30);
show('more than one host gets by default', $running());
$receiver->answer('/');
wait_for(fn () => timer_ids() === []);

schedule_group('paced')->limit(perSecond: 20);
$began = microtime(true);
schedule_batch(fn () => array_map(fn () => schedule_in(0, $receiver->url('/paced'), group: 'paced'), range(1, 31)));
show('31 at 20 a second take over one', $receiver->wait(31, '/paced')[30]->at - $began >= 1);
?>
--EXPECT--
three: 3
more than one host gets by default: 30
31 at 20 a second take over one: true
