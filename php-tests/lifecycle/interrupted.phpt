--TEST--
A run cut short by a crash repeats under its id, until that has happened three times
--FILE--
<?php

use Scheduler\Retry;
use Scheduler\State;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
$receiver->hang('/once');
schedule_in(0, $receiver->url('/once'), 'once', retry: new Retry(1));
$receiver->first('/once');
kill_hard(runtime_pid());
$receiver->wait(2, '/once');
$receiver->answer('/once');
show('once', outcomes('once', 2));
show('run ids', count(array_unique(array_column(wait_for_runs('once'), 'id'))));

$receiver->hang('/always');
schedule_in(0, $receiver->url('/always'), 'always');
foreach ([1, 2, 3] as $arrivals) {
    $receiver->wait($arrivals, '/always');
    kill_hard(runtime_pid());
}
wait_for_state('always', State::Failed);
show('always', outcomes('always'));
?>
--EXPECT--
once: ["interrupted","succeeded"]
run ids: 1
always: ["interrupted","interrupted","interrupted"]
