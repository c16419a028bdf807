--TEST--
A cron timer fires on its seconds, and is the same timer however its expression is spelt
--FILE--
<?php

use Scheduler\Outcome;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
schedule_cron('* * * * * *', $receiver->url(), id: 'tick', times: 2);
$runs = array_filter(wait_for_runs('tick', 2), fn ($run) => $run->outcome === Outcome::Succeeded);
show('on the second', array_unique(array_map(fn ($run) => $run->dueAt->format('u'), $runs)));
show('early', $receiver->first('/')->at < seconds(reset($runs)->dueAt));
wait_until_gone('tick');

$id = schedule_cron('0 9 29 feb *', $receiver->url());
show('one timer', [schedule_cron(" 0  9\t29 FEB *\n", $receiver->url()) === $id, count(timer_ids())]);

schedule_cron('0 9 1 3 *', $receiver->url(), id: $id, timezone: 'Europe/Berlin');
$timer = schedule_get($id);
show('replaced', [$timer->cron, $timer->timezone, gmdate('m-d H:i', $timer->nextAt->getTimestamp())]);
?>
--EXPECT--
on the second: ["000000"]
early: false
one timer: [true,1]
replaced: ["0 9 1 3 *","Europe/Berlin","03-01 08:00"]
