--TEST--
After sync() a group holds exactly what was declared, and unchanged timers keep their plans
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$url = 'http://127.0.0.1:' . free_port();
$group = schedule_group('tasks');
schedule_in('1 day', $url, 'outsider');
$group->sync(function () use ($url): void {
    schedule_every('1 hour', $url, 'kept');
    schedule_every('2 hours', $url, 'changed');
    schedule_every('3 hours', $url, 'dropped');
});
$kept = schedule_get('kept');

$group->sync(function () use ($url): void {
    schedule_every('1 hour', $url, 'kept');
    schedule_every('10 minutes', $url, 'changed');
    schedule_every('4 hours', $url, 'added');
});
show('timers', timer_ids('tasks'));
show('untouched', schedule_get('kept') == $kept);

show_error(fn () => $group->sync(fn () => throw new LogicException('a typo')));
show('after an exception', timer_ids('tasks'));
$group->sync(fn () => null);
show('after declaring nothing', timer_ids());
?>
--EXPECT--
timers: ["changed","kept","added"]
untouched: true
LogicException: a typo
after an exception: ["changed","kept","added"]
after declaring nothing: ["outsider"]
