--TEST--
The late end of a run that timed out does not free the lock of its successor
--FILE--
<?php

use Scheduler\Retry;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
$receiver->hang('/x');
$receiver->hang('/y');
schedule_in(0, $receiver->url('/x'), 'x', retry: new Retry(1), timeout: '200ms', lock: 'one');
schedule_in(0, $receiver->url('/y'), 'y', lock: 'one');
schedule_in(0, $receiver->url('/z'), 'z', lock: 'one');

$receiver->first('/y');
$receiver->answer('/x');
let_timers_start(0.1);
show('x, y, z', [outcomes('x'), schedule_get('y')->state, schedule_get('z')->state]);
$receiver->answer('/y');
show('z', outcomes('z'));
?>
--EXPECT--
x, y, z: [["timed_out"],"running","waiting"]
z: ["succeeded"]
