--TEST--
A one-off timer that fails for good is logged, and kept until it is triggered
--FILE--
<?php

use Scheduler\Retry;
use Scheduler\State;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
$receiver->answer('/', 500);
schedule_in(0, $receiver->url(), 'invoice-42', retry: new Retry(3, '1ms'));
wait_for_state('invoice-42', State::Failed);
wait_for(fn () => preg_grep('/invoice-42/', lines(scheduler_folder() . '/log')), 'the log');
schedule_shutdown();

$timer = schedule_get('invoice-42');
show('kept', [$timer->state, $timer->failures, $timer->nextAt, $timer->lastRun->status, schedule_stats()['failed']]);
show('attempts', array_column(wait_for_runs('invoice-42'), 'attempt'));
$receiver->answer('/', 200);
schedule_trigger('invoice-42');
wait_until_gone('invoice-42');
show('runs', outcomes('invoice-42'));
?>
--EXPECT--
kept: ["failed",3,null,500,1]
attempts: [1,2,3]
runs: ["failed","failed","failed","succeeded"]
