--TEST--
A folder that is a symlink, or cannot be made, is refused with the fix
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$elsewhere = scratch('elsewhere');
mkdir($elsewhere, 0700);
mkdir(dirname(scheduler_folder()), 0700, true);
symlink($elsewhere, scheduler_folder());
show_error(schedule_stats(...));

remove(dirname(scheduler_folder()));
symlink($elsewhere, dirname(scheduler_folder()));
show_error(schedule_stats(...));
show('written there', glob("$elsewhere/*"));

$code = 'try { schedule_stats(); } catch (Scheduler\SchedulerException $e) { echo $e->getMessage(); }';
echo run_php($code, ['scheduler.dir' => write_file('file', '') . '/below']);
?>
--EXPECTF--
Scheduler\SchedulerException: Cannot use the scheduler's folder %s/default: %s is a symlink; remove it, or set scheduler.dir to another folder
Scheduler\SchedulerException: Cannot use the scheduler's folder %s/default: %s is a symlink; remove it, or set scheduler.dir to another folder
written there: []
Cannot use the scheduler's folder %s/file/below/%d/default: %s; %s set scheduler.dir to %s
