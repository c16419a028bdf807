--TEST--
An identical declaration changes nothing, from any process and in mid-run
--FILE--
<?php

use Scheduler\State;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
$receiver->hang('/');
$declare = "echo schedule_every('1 hour', '{$receiver->url()}', start: '+50 msec', until: '+1 year');";
$id = run_php($declare);
$receiver->first('/');
$running = schedule_get($id);

show('same id', run_php($declare) === $id);
show('unchanged in mid-run', schedule_get($id) == $running);
$receiver->answer('/');
$waiting = wait_for_state($id, State::Waiting);
run_php($declare);
show('unchanged after it', schedule_get($id) == $waiting);
show('timers and requests', [count(timer_ids()), count($receiver->requests())]);

show('another interval is another timer', schedule_every('2 hours', $receiver->url()) !== $id);
?>
--EXPECT--
same id: true
unchanged in mid-run: true
unchanged after it: true
timers and requests: [1,1]
another interval is another timer: true
