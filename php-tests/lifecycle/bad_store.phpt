--TEST--
A damaged store, or one from a newer version, is named and left as it is
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

schedule_in('1 hour', 'http://127.0.0.1:' . free_port(), 'kept');
schedule_shutdown();
$file = scheduler_folder() . '/timers.db';
$good = file_get_contents($file);

$stores = [
    'damaged' => str_repeat('not a database ', 1000),
    // SQLite keeps user_version at byte 60.
    'newer' => substr_replace($good, pack('N', 999), 60, 4),
];
foreach ($stores as $name => $content) {
    file_put_contents($file, $content);
    show_error(fn () => schedule_get('kept'));
    wait_for(fn () => scheduler_pids() === [], 'the failed start to end');
    show("$name, untouched", file_get_contents($file) === $content);
}
file_put_contents($file, $good);
show('restored', timer_ids());
?>
--EXPECTF--
Scheduler\SchedulerException: %stimers.db is damaged (%s); restore it from a backup, or move it away to start empty
damaged, untouched: true
Scheduler\SchedulerException: %stimers.db %snewer%s
newer, untouched: true
restored: ["kept"]
