--TEST--
Inside a batch: nesting, reads, cancels and refused calls
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$put = fn (string $id) => schedule_in(3600, 'http://127.0.0.1/', $id);
$put('old');

show('returns', schedule_batch(function () use ($put): string {
    $put('outer');
    schedule_batch(fn () => $put('inner'));
    show_error(fn () => schedule_batch(function () use ($put): void {
        $put('dropped');
        show('cancel in the dropped one', schedule_cancel('outer'));
        throw new LogicException('dropped alone');
    }));
    $put('brief');
    show('cancels', array_map(schedule_cancel(...), ['brief', 'brief', 'dropped', 'old', 'old', 'unknown']));
    show('committed so far', timer_ids());
    show_error(fn () => schedule_pause('old'));
    show_error(fn () => schedule_group('default')->clear());
    show_error(fn () => schedule_group('default')->pause());
    show_error(schedule_shutdown(...));
    show_error(schedule_run_due(...));
    show_error(schedule_fake(...));
    ini_set('scheduler.app', 'other');
    show_error(fn () => $put('elsewhere'));
    ini_restore('scheduler.app');
    return 'value';
}));
show('stored', timer_ids());
?>
--EXPECT--
cancel in the dropped one: true
LogicException: dropped alone
cancels: [true,false,false,true,false,false]
committed so far: ["old"]
Scheduler\SchedulerException: Cannot pause a timer inside a batch, which only creates and cancels timers
Scheduler\SchedulerException: Cannot clear a group inside a batch, which only creates and cancels timers
Scheduler\SchedulerException: Cannot change a group inside a batch, which only creates and cancels timers
Scheduler\SchedulerException: Cannot shut down inside a batch, which only creates and cancels timers
Scheduler\SchedulerException: Cannot run timers inside a batch, which only creates and cancels timers
Scheduler\SchedulerException: Cannot fake the scheduler inside a batch, which only creates and cancels timers
Scheduler\SchedulerException: Cannot change scheduler.app inside a batch
returns: "value"
stored: ["outer","inner"]
