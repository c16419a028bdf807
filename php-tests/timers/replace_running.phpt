--TEST--
A replacement waits for the run in progress, whose failure leaves it alone
--FILE--
<?php

use Scheduler\Retry;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
$receiver->hang('/old');
schedule_in(0, $receiver->url('/old'), 'job', retry: new Retry(delay: '1ms'));
$receiver->first('/old');
schedule_in(0, $receiver->url('/new'), 'job');
let_timers_start();
show('during the run', $receiver->uris());

$receiver->answer('/old', 500);
show('runs', outcomes('job', 2));
wait_until_gone('job');
show('requests', $receiver->uris());
?>
--EXPECT--
during the run: ["/old"]
runs: ["failed","succeeded"]
requests: ["/old","/new"]
