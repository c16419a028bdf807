--TEST--
make install stages the library by rename and the pool's user, and uninstall keeps the data
--SKIPIF--
<?php

PHP_CONFIG_FILE_SCAN_DIR === '' && print 'skip this PHP reads no folder of settings';
?>
--FILE--
<?php

use Support\Process;

require __DIR__ . '/../support/harness.inc';

$stage = scratch_folder('stage');
$install = function (string $argument) use ($stage): void {
    $script = new Process([dirname(__DIR__, 2) . '/scripts/install', $argument], ['DESTDIR' => $stage]);
    $script->wait() === 0 || print $script->output();
};
$find = fn (string $name) => trim((string) shell_exec('find ' . escapeshellarg($stage) . " -name $name"));
$pool = "[www]\n;user = old\nuser = shop ; the owner\n";
write_file("$stage/etc/php/" . PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION . '/fpm/pool.d/www.conf', $pool);
write_file("$stage/etc/php-fpm.d/www.conf", $pool);

$install(getenv('SCHEDULER_MODULE'));
show('settings', parse_ini_file($find('scheduler.ini')));
show('command', is_executable($find('php-scheduler -type f')));
show('data folder', decoct(fileperms("$stage/var/lib/php-scheduler") & 07777));

$loaded = fopen($find('scheduler.so'), 'r');
file_put_contents($find('scheduler.ini'), "scheduler.app=mine\n", FILE_APPEND);
$install(getenv('SCHEDULER_MODULE'));
show('a new file', fstat($loaded)['ino'] !== fileinode($find('scheduler.so')));
show('edit kept', parse_ini_file($find('scheduler.ini'))['scheduler.app']);

$install('--undo');
show('left', [$find("'*scheduler*' -type f"), is_dir("$stage/var/lib/php-scheduler")]);
?>
--EXPECT--
settings: {"extension":"scheduler","scheduler.user":"shop"}
command: true
data folder: "1733"
a new file: true
edit kept: "mine"
left: ["",true]
