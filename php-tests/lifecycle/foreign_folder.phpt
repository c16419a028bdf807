--TEST--
A folder that belongs to someone else is refused by its namesake, and left alone by FPM
--SKIPIF--
<?php

require __DIR__ . '/../support/harness.inc';

skip_unless_root();
skip_without_fpm();
?>
--FILE--
<?php

use Support\Site;

require __DIR__ . '/../support/harness.inc';

mkdir(ini_get('scheduler.dir'));
chmod(ini_get('scheduler.dir'), 01733);
$folder = scheduler_folder('www-data');
mkdir($folder, recursive: true);
foreach ([$folder, dirname($folder)] as $path) {
    chown($path, 'nobody');
    chmod($path, 0777);
}

$code = 'try { schedule_stats(); } catch (Scheduler\SchedulerException $e) { echo $e->getMessage(), "\n"; }';
echo run_php($code, user: 'www-data');
$site = new Site(['user' => 'www-data']);
$site->page('/index.php', $code);
echo $site->get('/index.php');
show('written there', glob("$folder/*"));
?>
--EXPECTF--
Cannot use the scheduler's folder %s; remove it, or set scheduler.dir to another folder
Cannot use the scheduler's folder %s; remove it, or set scheduler.dir to another folder
written there: []
