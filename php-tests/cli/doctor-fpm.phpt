--TEST--
doctor finds an FPM that lacks the extension, or keeps its timers elsewhere
--SKIPIF--
<?php

require __DIR__ . '/../support/harness.inc';

skip_without_fpm();
?>
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/cli.inc';

// These settings reach only the command line, and an empty folder of settings reaches PHP-FPM too.
$bare = ['PHP_INI_SCAN_DIR' => scratch_folder('conf')];
echo current(findings('^fpm ok'));
echo current(findings('keeps its timers', ini: ['scheduler.dir' => scratch('other')]));
echo current(findings('^fpm problem', ini: ['extension' => getenv('SCHEDULER_MODULE'), 'scheduler.dir' => scratch('other')], env: $bare));

$scanned = getenv('PHP_INI_SCAN_DIR');
putenv("PHP_INI_SCAN_DIR=$bare[PHP_INI_SCAN_DIR]");
$site = new Support\Site();
putenv("PHP_INI_SCAN_DIR=$scanned");
echo current(findings("process {$site->masterPid()} was"));
?>
--EXPECTF--
fpm ok: %s loads the extension
fpm warning: %s keeps its timers in ~/scheduler, and the command line in ~/other | give both the same scheduler.dir, or pass --dir ~/scheduler
fpm problem: %s does not load the extension | run `sudo make install` for that PHP, or put extension=scheduler in ~/conf-%x/scheduler.ini; then restart PHP-FPM
fpm warning: The PHP-FPM that runs as process %d was started without the extension | restart it, if its sites use the scheduler
