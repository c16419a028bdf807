--TEST--
Arguments arrive exactly, any return value succeeds, and output cannot disturb a worker
--EXTENSIONS--
pcntl
--FILE--
<?php

use Scheduler\Call;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

ini_set('scheduler.bootstrap', write_php('boot.php', <<<'PHP'
    echo "loading\n";
    function fingerprint(...$arguments) { return md5(serialize($arguments)); }
    function odd() { return [false, NAN, "\xff", STDIN]; }
    function noisy() { echo str_repeat("\0x", 3 << 20); fwrite(STDERR, random_bytes(1 << 20)); return getmypid(); }
    function deaf() { fclose(STDOUT); fclose(STDIN); return 'closed'; }
    function forks() { return ($pid = pcntl_fork()) ? ['parent', pcntl_waitpid($pid, $status) === $pid] : 'child'; }
    function descendant() { return shell_exec('ls -m /proc/$$/fd; printenv SCHEDULER_WORKER'); }
    PHP));
$arguments = [null, false, PHP_INT_MIN, 0.1 + 0.2, -0.0, 1.0, INF, NAN, '1', random_bytes(900_000), [5 => [], "\0k" => ['05' => 1]]];
show('arguments', json_decode(run_once(new Call('fingerprint', $arguments))->result) === md5(serialize($arguments)));
show_run('odd result', run_once(new Call('odd')));
show('long result', strlen(run_once(new Call('str_repeat', ['x', 1 << 20]))->result));
show('same worker after noise', run_once(new Call('noisy'))->result === run_once(new Call('getmypid'))->result);
show_run('fork', run_once(new Call('forks')));
show_run('its children see no channel', run_once(new Call('descendant')));
show_run('closed streams', run_once(new Call('deaf')));
show('worker functions elsewhere', function_exists('Scheduler\Internal\worker_next'));
?>
--EXPECT--
arguments: true
odd result: succeeded - [false,0,"�",null]
long result: 8192
same worker after noise: true
fork: succeeded - ["parent",true]
its children see no channel: succeeded - "0, 1, 2\n"
closed streams: succeeded - "closed"
worker functions elsewhere: false
