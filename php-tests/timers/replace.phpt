--TEST--
Scheduling an existing id replaces the timer, keeps a pause, and can be told not to
--FILE--
<?php

use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
$path = fn () => basename(schedule_get('turn')->action->url);
schedule_in('1 hour', $receiver->url('/first'), 'turn');
schedule_in('2 hours', $receiver->url('/second'), 'turn');
show('replaced', [$path(), timer_ids()]);
show('id', schedule_in(0, $receiver->url('/ignored'), 'turn', replace: false));
show('kept', $path());

schedule_pause('turn');
schedule_in(0, $receiver->url('/third'), 'turn');
let_timers_start();
show('still paused', [$path(), schedule_get('turn')->state]);
schedule_resume('turn');
wait_until_gone('turn');
show('requests', $receiver->uris());
?>
--EXPECT--
replaced: ["second",["turn"]]
id: "turn"
kept: "second"
still paused: ["third","paused"]
requests: ["/third"]
