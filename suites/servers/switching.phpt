--TEST--
scheduler.database changes only when no timer is left behind, and never falls back
--FILE--
<?php

require __DIR__ . '/../../php-tests/support/harness.inc';

use Support\{Database, Host, Receiver};

$database = Database::named();
$database->addAccount('second');
$receiver = new Receiver();
$add = fn (string $id) => "schedule_in(3600, 'http://127.0.0.1:1/', id: '$id')";
$ids = 'array_column(iterator_to_array(schedule_list(), false), "id")';

echo "-- a wrong value\n";
$nowhere = new Host($database->url(port: free_port()));
show_error(fn () => $nowhere->value($add('lost')));
show_error(fn () => $nowhere->with(str_replace('pa55', 'wrong', $database->url()))->value($add('lost')));
show_error(fn () => $nowhere->with('redis://site:pa55@127.0.0.1/0')->value($add('lost')));
show('SQLite files', glob("{$nowhere->folder()}/*.db"));
show('then the right one', $nowhere->with($database->url())->value($ids));
$nowhere->with(null)->value('schedule_shutdown()');

echo "-- from SQLite\n";
$old = new Host(null);
$old->value($add('moved'));
$new = $old->with($database->url());
show_error(fn () => $new->value($ids));
$old->value('schedule_shutdown()');
show_error(fn () => $new->value($ids));
$old->value('schedule_shutdown()');
(new Host('sqlite', ['scheduler.autostart' => 0], $old->dir))->cli('export', scratch('export'));
$fresh = new Host($database->url());
$fresh->cli('import', scratch('export'));
$old->value('schedule_cancel("moved")');
show('switched', $new->value($ids));
$new->value('schedule_shutdown()');
show('remembered', [$old->value($ids), $old->with('')->value($ids)]);

echo "-- between servers\n";
show_error(fn () => $new->with($database->url('second'))->value($ids));
show_error(fn () => $new->with('sqlite')->value($ids));
$pid = $new->pid();
show('another way to the same one', $new->with($database->url() . '?sslmode=prefer')->pid() === $pid);
$new->value('schedule_shutdown()');
$is_postgres = $database instanceof Support\Postgres;
$database->admin()->exec('ALTER USER site ' . ($is_postgres ? 'PASSWORD' : 'IDENTIFIED BY') . " 'pa55-new'");
show_error(fn () => $new->with($database->url('second'))->value($ids));
$rotated = $new->with(str_replace(rawurlencode(Database::PASSWORD), 'pa55-new', $database->url()));
show('a new password', $rotated->value($ids));
$rotated->value('schedule_cancel("moved")');
$second = $new->with($database->url('second'));
show('once it is empty', $second->value("[{$add('second')}, $ids]")[1]);

echo "-- a host with no disk, as FPM starts\n";
$second->value("[schedule_group('held')->pause(), schedule_in(0, '{$receiver->url('/resumed')}', group: 'held')]");
$second->value('schedule_shutdown()');
$cron = new Host($database->url('second'), ['scheduler.autostart' => 0]);
$cron->value("schedule_group('held')->resume()");
$container = new Host($database->url('second'), ['scheduler.user' => posix_getpwuid(posix_geteuid())['name']]);
$site = new Support\Site(ini: $container->ini);
$receiver->first('/resumed');

echo "-- the password\n";
$pid = $container->pid();
$seen = [$container->cli('status'), $container->cli('doctor'), run_php('phpinfo(INFO_MODULES);', $container->ini)];
foreach ([$pid, supervisor_pid($pid)] as $process) {
    array_push($seen, proc_file($process, 'cmdline'), proc_file($process, 'environ'));
}
foreach ([$nowhere, $old, $container] as $host) {
    $seen[] = file_get_contents("{$host->folder()}/log");
}
show('shown in', preg_grep('/pa55/', $seen));
?>
--EXPECTF--
-- a wrong value
RuntimeException: Cannot start the scheduler in %s: The scheduler's store %s://site@127.0.0.1:%d/%s cannot be used (Connection refused%s); check the database server and scheduler.database
RuntimeException: Cannot start the scheduler in %s: The scheduler's store %s://site@127.0.0.1:%d/%s cannot be used (%Spassword%s); check the database server and scheduler.database
RuntimeException: Cannot start the scheduler in %s: scheduler.database must start with mysql:// or postgres://, or be the word sqlite
SQLite files: []
then the right one: []
-- from SQLite
RuntimeException: scheduler.database cannot change while the present store (SQLite) holds timers; set it back, or move them with export and import
RuntimeException: scheduler.database cannot change while the present store (SQLite) holds timers; set it back, or move them with export and import
switched: ["moved"]
remembered: [["moved"],["moved"]]
-- between servers
RuntimeException: scheduler.database cannot change while the present store (%s://site@127.0.0.1:%d/%s) holds timers; %s
RuntimeException: scheduler.database cannot change while the present store (%s://site@127.0.0.1:%d/%s) holds timers; %s
another way to the same one: true
RuntimeException: Cannot start the scheduler in %s: scheduler.database cannot change while the present store may hold timers; %s
a new password: ["moved"]
once it is empty: ["second"]
-- a host with no disk, as FPM starts
-- the password
shown in: []
