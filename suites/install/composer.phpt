--TEST--
Composer installs the stub from the Debian package, and loads none of it
--FILE--
<?php

require __DIR__ . '/machine.inc';

sh('dpkg --install ' . deb('older'));
$app = dirname(write_file('app/composer.json', '{"repositories": {"packagist.org": false}}'));
sh("cd $app
    export COMPOSER_ALLOW_SUPERUSER=1 COMPOSER_NO_INTERACTION=1
    composer config repositories.scheduler path '/usr/share/" . PACKAGE . "/*'
    composer require 'ext-scheduler:*'
    composer require --dev php-scheduler/stubs:@dev");

// phpstan/extension-installer follows this entry.
$stubs = "$app/vendor/php-scheduler/stubs";
[$neon] = json_decode(file_get_contents("$stubs/composer.json"), true)['extra']['phpstan']['includes'];
preg_match('/scanFiles:\s+- (\S+)/', file_get_contents("$stubs/$neon"), $scanned);
show('PHPStan is pointed at the stub', str_contains(file_get_contents("$stubs/$scanned[1]"), 'function schedule_at('));

$receiver = new Support\Receiver();
php("require '$app/vendor/autoload.php'; schedule_in('50ms', '{$receiver->url('/fired')}');");
show('with the autoloader', $receiver->first('/fired')->path);
?>
--EXPECT--
PHPStan is pointed at the stub: true
with the autoloader: "/fired"
