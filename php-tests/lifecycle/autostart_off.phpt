--TEST--
With scheduler.autostart=0 timers are stored, only schedule_run_due() runs them, and nothing stays
--INI--
scheduler.autostart=0
--FILE--
<?php

use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
$receiver->answer('/due', delay: 0.2);
schedule_in(0, $receiver->url('/due'), 'due');
schedule_in('1 hour', $receiver->url('/distant'), 'distant');
wait_for(fn () => scheduler_pids() === [], 'the runtime to end');
show('before', $receiver->uris());

show('runs', schedule_run_due());
show('finished by then', schedule_history('due')[0]->outcome);
show('again', schedule_run_due());
show('stored', timer_ids());
wait_for(fn () => scheduler_pids() === [], 'the runtime to end');
show('after', $receiver->uris());
?>
--EXPECT--
before: []
runs: 1
finished by then: "succeeded"
again: 0
stored: ["distant"]
after: ["/due"]
