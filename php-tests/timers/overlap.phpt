--TEST--
An occurrence that is due during a run is skipped, waits, or runs beside it
--FILE--
<?php

use Scheduler\Overlap;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
foreach (Overlap::cases() as $overlap) {
    $receiver->hang("/$overlap->value");
    schedule_every('50ms', $receiver->url("/$overlap->value"), $overlap->value, times: 3, overlap: $overlap);
}
$receiver->wait(3, '/allow');
$receiver->first('/wait');
$skip = wait_for_runs('skip')[0];
let_timers_start(0.2);
show('skip', [count($receiver->requests('/skip')), $skip->outcome, $skip->error !== null]);
show('wait', count($receiver->requests('/wait')));

foreach (Overlap::cases() as $overlap) {
    $receiver->answer("/$overlap->value");
    wait_until_gone($overlap->value);
    show("$overlap->value, in all", count($receiver->requests("/$overlap->value")));
}
?>
--EXPECT--
skip: [1,"skipped",true]
wait: 1
skip, in all: 3
wait, in all: 3
allow, in all: 3
