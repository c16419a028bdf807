--TEST--
Pause, resume, trigger and stop
--FILE--
<?php

use Scheduler\State;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
$controls = [schedule_pause(...), schedule_resume(...), schedule_trigger(...), schedule_stop(...)];
show('no such timer', array_map(fn (Closure $control) => $control('none'), $controls));

schedule_every('1 hour', $receiver->url(), 'hourly');
$planned = schedule_get('hourly')->nextAt;
show('pause', [schedule_pause('hourly'), schedule_get('hourly')->state, timer_ids(state: State::Paused)]);
show('resume', [schedule_resume('hourly'), schedule_get('hourly')->state]);
show('stop, not running', schedule_stop('hourly'));

$receiver->hang('/');
show('trigger', schedule_trigger('hourly'));
$receiver->first('/');
show('running', [schedule_get('hourly')->state, schedule_stats()['running']]);
show('stop', [schedule_stop('hourly'), outcomes('hourly')]);
show('still planned', wait_for_state('hourly', State::Waiting)->nextAt == $planned);
?>
--EXPECT--
no such timer: [false,false,false,false]
pause: [true,"paused",["hourly"]]
resume: [true,"waiting"]
stop, not running: false
trigger: true
running: ["running",1]
stop: [true,["stopped"]]
still planned: true
