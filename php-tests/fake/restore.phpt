--TEST--
A fake lasts until it is restored or replaced
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

const URL = 'http://127.0.0.1/';
schedule_in(3600, URL, 'real');
$first = schedule_fake();
schedule_in(3600, URL, 'first');
show('first', timer_ids());

$second = schedule_fake();
$first->restore();
show('second', timer_ids());
show_error(fn () => $first->advance(1));
$second->restore();
$second->restore();
show('restored', timer_ids());
?>
--EXPECT--
first: ["first"]
second: []
Scheduler\SchedulerException: Cannot advance a fake that is no longer in use
restored: ["real"]
