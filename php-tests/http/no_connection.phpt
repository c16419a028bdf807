--TEST--
A refused connection and a timeout are retried
--FILE--
<?php

use Scheduler\Retry;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

$port = free_port();
schedule_in(0, "http://127.0.0.1:$port/late", id: 'refused', retry: new Retry(null, '20ms', 1));
show_run('refused', wait_for_runs('refused')[0]);
$receiver = new Receiver($port);
wait_until_gone('refused');
show('then', $receiver->uris());

$receiver->hang('/slow');
schedule_in(0, $receiver->url('/slow'), id: 'slow', retry: new Retry(null, '20ms', 1), timeout: '300ms');
show('hanging', wait_for_runs('slow')[0]->outcome);
$receiver->answer('/slow');
wait_until_gone('slow');
show('then', schedule_history('slow')[0]->outcome);
?>
--EXPECTF--
refused: failed - Could not connect to 127.0.0.1:%d: Connection refused (os error 111)
then: ["/late"]
hanging: "timed_out"
then: "succeeded"
