--TEST--
Once a cancel has returned nothing more starts, retries included
--FILE--
<?php

use Scheduler\Retry;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
$receiver->hang('/');
schedule_every('10ms', $receiver->url(), 'recurring', retry: new Retry(delay: '1ms'));
schedule_in(0, $receiver->url(), 'one-off', retry: new Retry(delay: '1ms'));
$receiver->wait(2);
show('cancelled', [schedule_cancel('recurring'), schedule_cancel('one-off'), schedule_cancel('one-off')]);

$receiver->answer('/', 500);
wait_for_runs('one-off');
let_timers_start(0.2);
show('requests', count($receiver->requests()));
show('timers', timer_ids());
?>
--EXPECT--
cancelled: [true,true,false]
requests: 2
timers: []
