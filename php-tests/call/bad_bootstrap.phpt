--TEST--
A missing or broken bootstrap is named, causes no storm, and works once mended
--FILE--
<?php

use Scheduler\Call;
use Scheduler\Retry;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

$path = write_php('boot.php', '');
$call = new Call('abs', [-1], $path);
$id = schedule_in(3600, $call, retry: new Retry(1));
unlink($path);
schedule_trigger($id);
show_run('missing', wait_for_runs($id)[0]);

$faults = [
    'syntax' => 'oops oops',
    'exception' => 'throw new RuntimeException("no database");',
    'exit' => 'exit("maintenance");',
    'mended' => '',
];
foreach ($faults as $label => $code) {
    write_php($path, $code);
    show_run($label, run_once($call));
}

write_php($path, 'file_put_contents("boots", "boot\n", FILE_APPEND); exit(1);');
$began = microtime(true);
schedule_batch(function () use ($call): void {
    for ($i = 0; $i < 500; $i++) {
        schedule_in(0, $call, group: 'many', retry: new Retry(2, 0));
    }
});
wait_for(fn () => schedule_group('many')->stats()['failed'] === 500);
show('boots stay few', count(lines(scratch('boots'))) <= 16 + 4 * ceil(microtime(true) - $began));

write_php($path, 'sleep(600);');
show('hanging', run_once($call, 1)->outcome);
write_php($path, '');
show_run('mended', run_once($call));
?>
--EXPECTF--
missing: failed - Could not read the bootstrap file boot.php: No such file or directory (os error 2)
syntax: failed - Could not start a worker with boot.php: ParseError: syntax error, %s in boot.php:1
exception: failed - Could not start a worker with boot.php: RuntimeException: no database in boot.php:1
exit: failed - Could not start a worker with boot.php: PHP exited with code 0: maintenance
mended: succeeded - 1
boots stay few: true
hanging: "timed_out"
mended: succeeded - 1
