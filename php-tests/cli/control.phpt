--TEST--
Steering timers and groups
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/cli.inc';

$receiver = new Support\Receiver();
$receiver->hang('/slow');
$receiver->answer('/flaky', 410);
schedule_in('1h', $receiver->url('/slow'), 'a');
schedule_in('1h', $receiver->url(), "b\xff");

show_cli('pause', 'a', 'missing', "b\xff");
show('paused', count(timer_ids(state: Scheduler\State::Paused)));
show_cli('resume', 'a');
show_cli('cancel', "b\xff");
show_cli('stop', 'a');
show_cli('trigger', 'a');
$receiver->first('/slow');
show_cli('stop', 'a');
show('outcome', wait_for_runs('a')[0]->outcome);

schedule_batch(fn () => array_map(fn ($n) => schedule_in(0, $receiver->url('/flaky'), "m$n", 'mail'), range(1, 300)));
schedule_in(0, $receiver->url('/flaky'), 'other');
wait_for(fn () => schedule_stats()['failed'] === 301);
show_cli('trigger', '--failed', '--group', 'mail');
wait_for(fn () => schedule_stats()['failed'] === 301);
show('each ran once more', count($receiver->requests('/flaky')));

cli('group', 'pause', 'mail');
cli('group', 'limit', 'mail', '--concurrency', '2', '--per-second', '0.5');
show_cli('group', 'on-failure', 'mail', '--', 'logger', 'failed');
show_cli('group', 'list');
show_cli('group', 'limit', 'mail', '--per-second', '0');
cli('group', 'on-failure', 'mail', '--none');
cli('group', 'resume', 'mail');
show_cli('group', 'clear', 'mail');
show_cli('group', 'show', 'mail', '--json');

show_cli('shutdown');
cli('--no-autostart', 'in', '0', $receiver->url('/due'));
show('before run-due', count($receiver->requests('/due')));
show_cli('--no-autostart', 'run-due');
show('after it', count($receiver->requests('/due')));
?>
--EXPECTF--
Paused "a"
Paused "b\xff"
2> error: There is no timer "missing" in ~/scheduler/%d/default
exit 1
paused: 2
Resumed "a"
Cancelled "b\xff"
2> error: The timer "a" is not running
exit 1
Triggered "a"
Stopping "a"
outcome: "stopped"
Triggered 300 failed timers
each ran once more: 601
mail  paused
Timers      0 waiting, 0 running, 0 paused, 300 failed
Limits      2 at once, 0.5 a second
On failure  logger failed
GROUP    STATE   WAITING  RUNNING   PAUSED   FAILED  LIMITS
default  active        0        0        0        1
mail     paused        0        0        0      300  2 at once, 0.5 a second
2> error: --per-second must be a finite number greater than 0
exit 2
Cancelled 300 timers
{"concurrency":2,"failed":0,"isPaused":false,"name":"mail","onFailure":null,"paused":0,"perSecond":0.5,"running":0,"waiting":0}
The scheduler has ended; its timers stay stored
before run-due: 0
Finished 1 run
after it: 1
