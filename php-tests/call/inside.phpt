--TEST--
A job knows its run, can put itself off, can schedule, and can be a failure handler
--FILE--
<?php

use Scheduler\Call;
use Scheduler\Retry;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

ini_set('scheduler.bootstrap', write_php('boot.php', <<<'PHP'
    function patient() {
        static $calls = 0;
        return ++$calls < 3 ? throw new Scheduler\RetryLater('20ms') : [schedule_current()->timerId, schedule_heartbeat()];
    }
    function chain(int $left) { $left && schedule_in(0, new Scheduler\Call('chain', [$left - 1]), id: 'chain'); return $left; }
    function alert(string $to, Scheduler\Run $run) { file_put_contents('alerts', "$to $run->timerId\n", FILE_APPEND); }
    PHP));
schedule_in(0, new Call('patient'), id: 'patient', retry: new Retry(1));
wait_until_gone('patient');
show_run('later', schedule_history('patient')[0]);
show_run('before that', schedule_history('patient')[1]);

schedule_in(0, new Call('chain', [3]), id: 'chain');
show('chain', array_column(wait_for_runs('chain', 4), 'result'));

schedule_group('watched')->onFailure(new Call('alert', ['ann']));
schedule_in(0, new Call('missing'), 'doomed', 'watched', new Retry(1));
show('alerts', wait_for_lines(scratch('alerts')));
?>
--EXPECT--
later: succeeded - ["patient",true]
before that: skipped - Asked to run again in 0.02 s
chain: ["3","2","1","0"]
alerts: ["ann doomed"]
