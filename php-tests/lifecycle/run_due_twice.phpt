--TEST--
Two calls of schedule_run_due() at once run nothing twice
--INI--
scheduler.autostart=0
--FILE--
<?php

use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
$receiver->answer('/', delay: 0.05);
schedule_batch(fn () => array_map(fn (int $n) => schedule_in(0, $receiver->url("/?$n")), range(1, 100)));

$triggers = array_map(fn () => start_php('schedule_run_due();', ['scheduler.autostart' => 0]), [1, 2]);
foreach ($triggers as $trigger) {
    show('trigger', [$trigger->wait(), $trigger->output()]);
}
show('requests', count($receiver->uris()));
show('distinct', count(array_unique($receiver->uris())));
show('left', timer_ids());
?>
--EXPECT--
trigger: [0,""]
trigger: [0,""]
requests: 100
distinct: 100
left: []
