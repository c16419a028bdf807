--TEST--
stats() counts a group's timers by state, and clear() cancels them and stops their runs
--FILE--
<?php

use Scheduler\State;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
$receiver->hang('/running');
$receiver->answer('/failed', 404);
$group = schedule_group('game');
$counts = fn () => array_intersect_key($group->stats(), array_flip(['waiting', 'running', 'paused', 'failed']));
foreach (['waiting' => 3600, 'paused' => 3600, 'running' => 0, 'failed' => 0] as $id => $delay) {
    schedule_in($delay, $receiver->url("/$id"), $id, 'game');
}
schedule_in(3600, $receiver->url(), 'outsider');
schedule_pause('paused');
$receiver->first('/running');
wait_for_state('failed', State::Failed);

show('before', $counts());
show('cleared', $group->clear());
show('the run', outcomes('running'));
show('after', $counts());
show('left', timer_ids());
?>
--EXPECT--
before: {"waiting":1,"running":1,"paused":1,"failed":1}
cleared: 4
the run: ["stopped"]
after: {"waiting":0,"running":0,"paused":0,"failed":0}
left: ["outsider"]
