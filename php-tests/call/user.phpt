--TEST--
A job runs as the user whose scheduler holds it, even when root scheduled it
--SKIPIF--
<?php

require __DIR__ . '/../support/processes.inc';
skip_unless_root();
?>
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$out = scratch_folder('out');
$bootstrap = write_php('boot.php', <<<PHP
    function who(\$name) { file_put_contents("$out/\$name", exec('id -G') . ' ' . exec('id -un') . "\\n"); }
    PHP);
echo run_php(<<<PHP
    schedule_in(0, new Scheduler\Call('who', ['call'], '$bootstrap'));
    schedule_in(0, new Scheduler\Command(['sh', '-c', 'echo \$(id -G) \$(id -un) > $out/command']));
    PHP, ['scheduler.user' => 'nobody']);
$expected = exec('id -G nobody') . ' nobody';
show('call', wait_for_lines("$out/call") === [$expected]);
show('command', wait_for_lines("$out/command") === [$expected]);
?>
--EXPECT--
call: true
command: true
