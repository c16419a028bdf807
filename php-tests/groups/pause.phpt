--TEST--
A paused group starts nothing, later timers included, through sync(), clear() and a restart
--FILE--
<?php

use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
$group = schedule_group('game');
show('at first', [$group->name, $group->isPaused()]);
$group->pause();
$group->sync(fn () => schedule_in(0, $receiver->url('/cleared')));
show('cleared', $group->clear());
kill_scheduler();

schedule_in(0, $receiver->url('/later'), 'later', 'game');
schedule_in(0, $receiver->url('/own-pause'), 'own pause', 'game');
schedule_pause('own pause');
let_timers_start();
show('paused', [$group->isPaused(), schedule_get('later')->state, $group->stats()['paused'], $receiver->uris()]);

$group->resume();
wait_until_gone('later');
let_timers_start();
show('resumed', [$group->isPaused(), schedule_get('own pause')->state, $receiver->uris()]);
?>
--EXPECT--
at first: ["game",false]
cleared: 1
paused: [true,"paused",2,[]]
resumed: [false,"paused",["/later"]]
