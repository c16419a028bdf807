--TEST--
Each button acts, and says what came of it
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/Visitor.inc';

use Scheduler\State;

$receiver = new Support\Receiver();
$receiver->hang('/job');
$receiver->answer('/broken', [404, 200]);
$id = "a+b &%20\r\n\xff";
schedule_every('1 hour', $receiver->url('/job'), id: $id, group: 'shop');
schedule_in(0, $receiver->url('/broken'), id: 'broken');
$visitor = new Support\Visitor();
$visitor->get();

show('pause', [$visitor->press('pause', $id), schedule_get($id)->state]);
show('resume', [$visitor->press('resume', $id), schedule_get($id)->state]);
show('stop', $visitor->press('stop', $id));
show('off', [$visitor->press('pause-group', 'shop'), schedule_group('shop')->isPaused()]);
show('run', $visitor->press('run', $id));
show('on', [$visitor->press('resume-group', 'shop'), $receiver->first('/job')->method]);
show('stop', [$visitor->press('stop', $id), wait_for_runs($id)[0]->outcome]);
show('cancel', [$visitor->press('cancel', $id), schedule_get($id)]);
show('pause', $visitor->press('pause', $id));
wait_for_state('broken', State::Failed);
show('retry', [$visitor->press('retry', 'broken'), wait_for_runs('broken', 2)[1]->outcome]);
?>
--EXPECT--
pause: ["The timer is paused.","paused"]
resume: ["The timer is resumed.","waiting"]
stop: "Nothing was changed: that timer is not running."
off: ["The group is paused.",true]
run: "Its group is paused: it will not start until that is switched on."
on: ["The group is switched on.","GET"]
stop: ["The run is being stopped.","stopped"]
cancel: ["The timer is cancelled.",null]
pause: "Nothing was changed: that timer has finished or was cancelled."
retry: ["The timer is due again.","succeeded"]
