--TEST--
schedule_shutdown() waits for runs, interrupts those that take too long, and keeps the timers
--FILE--
<?php

use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

show('nothing runs', schedule_shutdown());
show('started nothing', scheduler_pids());

$receiver = new Receiver();
$receiver->answer('/slow', delay: 0.5);
$receiver->hang('/endless');
schedule_in(0, $receiver->url('/slow'), 'slow');
schedule_in(0, $receiver->url('/endless'), 'endless');
$receiver->wait(2);

$runtime = runtime_pid();
show('shut down', schedule_shutdown());
wait_for_exit($runtime);
$receiver->answer('/endless');
show('slow', outcomes('slow'));
show('endless', outcomes('endless', 2));
?>
--EXPECT--
nothing runs: false
started nothing: []
shut down: true
slow: ["succeeded"]
endless: ["interrupted","succeeded"]
