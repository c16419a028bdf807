--TEST--
History tells when each attempt ran and how it ended, newest first, and can be filtered
--FILE--
<?php

use Scheduler\Outcome;
use Scheduler\Retry;
use Scheduler\State;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
$receiver->answer('/flaky', [503, 200], 'the answer');
$receiver->answer('/gone', 404);
schedule_in(0, $receiver->url('/flaky'), 'flaky', 'shop', new Retry(delay: '10ms'));
wait_until_gone('flaky');
schedule_in(0, $receiver->url('/gone'), 'gone', 'game');
wait_for_state('gone', State::Failed);
schedule_shutdown();

foreach (schedule_history() as $run) {
    $ordered = $run->dueAt <= $run->startedAt && $run->startedAt <= $run->finishedAt;
    show($run->timerId, [$run->group, $run->attempt, $run->outcome, $run->status, $run->error !== null, $ordered]);
}
show('result', schedule_history('flaky')[0]->result);
$ids = fn (mixed ...$filter) => array_column(schedule_history(...$filter), 'timerId');
show('group', $ids(group: 'shop'));
show('outcome', $ids(outcome: Outcome::Failed));
show('both', $ids(group: 'shop', outcome: Outcome::Failed));
show('limit', $ids(limit: 1));
?>
--EXPECT--
gone: ["game",1,"failed",404,true,true]
flaky: ["shop",2,"succeeded",200,false,true]
flaky: ["shop",1,"failed",503,true,true]
result: "the answer"
group: ["flaky","flaky"]
outcome: ["gone","flaky"]
both: ["flaky"]
limit: ["gone"]
