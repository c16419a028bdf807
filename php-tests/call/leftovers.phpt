--TEST--
A job's working folder, application, fake, output buffers and closed streams do not reach the next job
--FILE--
<?php

use Scheduler\Call;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

ini_set('scheduler.bootstrap', write_php('boot.php', <<<'PHP'
    function perform(string $code) { eval($code); return getmypid(); }
    function look() {
        echo "anything\n";
        schedule_in(3600, new Scheduler\Call('look'), 'made');
        return [getmypid(), getcwd() === __DIR__, ob_get_level()];
    }
    PHP));
$messes = [
    'chdir("/");', 'ini_set("scheduler.app", "other");', 'schedule_fake();', 'ob_start(); ob_start();',
    'ob_start(flags: 0);', 'ob_start(fn () => throw new Exception());', 'fclose(STDOUT);',
];
foreach ($messes as $code) {
    $job = run_once(new Call('perform', [$code]));
    [$pid, $atHome, $buffers] = json_decode(run_once(new Call('look'))->result);
    show($code, [$job->outcome, $pid === (int) $job->result ? 'same worker' : 'new worker', $atHome, $buffers, schedule_cancel('made')]);
}
?>
--EXPECT--
chdir("/");: ["succeeded","same worker",true,0,true]
ini_set("scheduler.app", "other");: ["succeeded","same worker",true,0,true]
schedule_fake();: ["succeeded","same worker",true,0,true]
ob_start(); ob_start();: ["succeeded","same worker",true,0,true]
ob_start(flags: 0);: ["succeeded","new worker",true,0,true]
ob_start(fn () => throw new Exception());: ["succeeded","new worker",true,0,true]
fclose(STDOUT);: ["succeeded","new worker",true,0,true]
