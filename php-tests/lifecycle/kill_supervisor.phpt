--TEST--
When only the supervisor is killed, no timer is lost and the next runtime is supervised
--FILE--
<?php

use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
schedule_in('1 hour', $receiver->url('/kept'), 'kept');
$supervisor = supervisor_pid();
kill_hard($supervisor);

wait_for(fn () => count(scheduler_pids()) === 2, 'a new supervisor');
schedule_in('500ms', $receiver->url('/after'));
kill_hard(runtime_pid());
$receiver->first('/after');
show('kept', schedule_get('kept')->state);
?>
--EXPECT--
kept: "waiting"
