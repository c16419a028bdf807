--TEST--
Paths are made absolute with their symlinks kept, and the PHP is this one
--FILE--
<?php

use Scheduler\Action;
use Scheduler\Call;
use Scheduler\Command;

require __DIR__ . '/../support/harness.inc';

schedule_fake();
mkdir(scratch('release-1'));
symlink(scratch('release-1'), scratch('current'));
chdir(scratch());
$stored = fn (Action $action) => schedule_get(schedule_in(60, $action))->action;
$short = fn (mixed $paths) => str_replace([realpath(scratch()), PHP_BINARY], ['SCRATCH', 'PHP'], $paths);

show('bootstrap', $short($stored(new Call('f', bootstrap: './current/boot.php'))->bootstrap));
show('none', $stored(new Call('f'))->bootstrap);
ini_set('scheduler.bootstrap', 'current/default.php');
show('default', $short($stored(new Call('f'))->bootstrap));
show('program', $short($stored(new Command(['bin/tool', 'a/b', 7]))->argv));
show('on the PATH', $stored(new Command(['tool']))->argv);
$command = $stored(new Command(['bin/tool'], 'current'));
show('in a folder', $short([$command->cwd, ...$command->argv]));
show('script', $short(Command::php('current/job.php', '--all')->argv));
echo run_php('echo Scheduler\Command::php("/a.php")->argv[0], "\n";', ['scheduler.php_binary' => '/opt/other/php']);
?>
--EXPECT--
bootstrap: "SCRATCH/current/boot.php"
none: null
default: "SCRATCH/current/default.php"
program: ["SCRATCH/bin/tool","a/b","7"]
on the PATH: ["tool"]
in a folder: ["SCRATCH/current","bin/tool"]
script: ["PHP","SCRATCH/current/job.php","--all"]
/opt/other/php
