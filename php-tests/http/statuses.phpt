--TEST--
408, 425, 429 and 5xx are retried under one run id; any other status fails for good, and is kept
--FILE--
<?php

use Scheduler\Retry;
use Scheduler\State;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
$statuses = [200, 204, 408, 425, 429, 500, 503, 301, 400, 401, 404];
foreach ($statuses as $status) {
    $receiver->answer("/$status", [$status, 200]);
    schedule_in(0, $receiver->url("/$status"), id: "t$status", retry: new Retry(3, '10ms'));
}
foreach ($statuses as $status) {
    wait_for(fn () => in_array(schedule_get("t$status")?->state, [null, State::Failed], true));
    $runs = wait_for_runs("t$status");
    $ids = array_unique(array_column($runs, 'id'));
    show("$status", [array_column($runs, 'status'), count($ids), schedule_get("t$status")?->state]);
}
?>
--EXPECT--
200: [[200],1,null]
204: [[204],1,null]
408: [[408,200],1,null]
425: [[425,200],1,null]
429: [[429,200],1,null]
500: [[500,200],1,null]
503: [[503,200],1,null]
301: [[301],1,"failed"]
400: [[400],1,"failed"]
401: [[401],1,"failed"]
404: [[404],1,"failed"]
