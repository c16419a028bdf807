--TEST--
sync() gives its group to the timers inside, and to no others
--FILE--
<?php

use Scheduler\Command;

require __DIR__ . '/../support/harness.inc';

$put = fn (string $id, ?string $group = null) => schedule_in(3600, 'http://127.0.0.1/', $id, $group);
$groups = fn () => array_column(iterator_to_array(schedule_list()), 'group', 'id');
$put('stale-a', 'a');
$put('stale-b', 'b');
$put('stale-c', 'c');

schedule_group('a')->sync(function () use ($put): void {
    schedule_batch(fn () => $put('in-batch'));
    schedule_group('b')->sync(fn () => $put('in-b'));
    show_error(fn () => schedule_group('c')->sync(fn () => throw new LogicException('c is left alone')));
    $put('in-a');
    $put('named', 'other');
});
$put('after');
show('stored', $groups());

schedule_group('a')->sync(fn () => null);
show('emptied', timer_ids('a'));
schedule_group('a')->sync(fn () => schedule_every(3600, new Command(['true'])));
show('a command needs no id here', count(timer_ids('a')));
?>
--EXPECT--
LogicException: c is left alone
stored: {"stale-c":"c","in-batch":"a","in-b":"b","in-a":"a","named":"other","after":"default"}
emptied: []
a command needs no id here: 1
