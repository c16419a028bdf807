--TEST--
Exceptions, fatal errors, exits and kills are told apart, with file and line
--FILE--
<?php

use Scheduler\Call;
use Scheduler\Retry;
use Scheduler\State;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

ini_set('scheduler.bootstrap', write_php('boot.php', <<<'PHP'
    function throws() { throw new LogicException('broken'); }
    function hoards() { ini_set('memory_limit', '16M'); for ($all = []; true; $all[] = str_repeat('x', 999)); }
    function recurses() { ini_set('memory_limit', '16M'); (function () { recurses(); })(); }
    function quits(int $code) { exit($code); }
    function dies() { posix_kill(getmypid(), 9); }
    function gives_up() { throw new Unknown('no such user'); }
    class Unknown extends Scheduler\PermanentFailure {}
    PHP));
show_run('exception', run_once(new Call('throws')));
show_run('recursion', run_once(new Call('recurses')));
show_run('exit 3', run_once(new Call('quits', [3])));
show_run('wrong argument', run_once(new Call('quits', ['x'])));
show_run('no argument', run_once(new Call('quits')));
show_run('exit 0', run_once(new Call('quits', [0])));
show_run('killed', run_once(new Call('dies')));

schedule_in(0, new Call('gives_up'), id: 'permanent');
show_run('permanent', wait_for_state('permanent', State::Failed)->lastRun);

schedule_in(0, new Call('hoards'), id: 'memory', retry: new Retry(3, '10ms'));
$timer = wait_for_state('memory', State::Failed);
show_run("memory, $timer->failures times", $timer->lastRun);

$idle = (int) run_once(new Call('getmypid'))->result;
kill_hard($idle);
show_run('after an idle worker was killed', run_once(new Call('abs', [-1])));
?>
--EXPECTF--
exception: failed - LogicException: broken in boot.php:1
recursion: failed 255 Fatal error: Allowed memory size of 16777216 bytes exhausted (%s) in boot.php:3
exit 3: failed 3 The job's worker exited with code 3
wrong argument: failed - TypeError: quits(): Argument #1 ($code) must be of type int, string given in boot.php:4
no argument: failed - ArgumentCountError: Too few arguments to function quits(), 0 passed and exactly 1 expected in boot.php:4
exit 0: succeeded 0
killed: failed - The job's worker was killed by signal 9
permanent: failed - Unknown: no such user in boot.php:6
memory, 3 times: failed 255 Fatal error: Allowed memory size of 16777216 bytes exhausted (%s) in boot.php:2
after an idle worker was killed: succeeded - 1
