--TEST--
Bad settings are named, and never fall back to a default
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$try = 'try { schedule_stats(); } catch (Scheduler\SchedulerException $error) { echo $error->getMessage(), "\n"; }';
$bad = [
    'app' => '../other', 'dir' => '', 'autostart' => 'maybe', 'fsync' => '2', 'max_per_host' => '0',
    'max_processes' => 'many', 'history_days' => '-1', 'history_size' => '5 pints',
];
foreach ($bad as $name => $value) {
    echo run_php($try, ["scheduler.$name" => $value]);
}
echo run_php($try, ['scheduler.dir' => '"~/timers"']);
$site = new Support\Site(ini: ['scheduler.dir' => 'timers']);
$site->page('/a.php', $try);
echo $site->get('/a.php');

set_error_handler(fn (int $level, string $message) => print("$message\n"));
show('bad app', ini_set('scheduler.app', 'a/b'));
show('dir', ini_set('scheduler.dir', '/tmp'));
show('allow_exec', ini_set('scheduler.allow_exec', '1'));

schedule_in(60, 'http://127.0.0.1/', 'first');
ini_set('scheduler.app', 'shop');
schedule_in(60, 'http://127.0.0.1/', 'second');
show('shop', timer_ids());
ini_restore('scheduler.app');
show('default', timer_ids());
?>
--EXPECT--
scheduler.app must be 1 to 64 of the characters A-Z, a-z, 0-9, _ and -, "../other" given
scheduler.dir must not be empty, "" given
scheduler.autostart must be 1 or 0, "maybe" given
scheduler.fsync must be 1 or 0, "2" given
scheduler.max_per_host must be a whole number from 1 to 1000000, "0" given
scheduler.max_processes must be a whole number from 1 to 1000000, "many" given
scheduler.history_days must be a number of days from 0 to 100000, "-1" given
scheduler.history_size must be a size such as 256M, "5 pints" given
scheduler.dir must not start with ~, which only a shell expands, "~/timers" given
scheduler.dir must be an absolute path outside the command line, "timers" given
ini_set(): scheduler.app must be 1 to 64 of the characters A-Z, a-z, 0-9, _ and -, "a/b" given
bad app: false
dir: false
allow_exec: false
shop: ["second"]
default: ["first"]
