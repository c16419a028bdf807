--TEST--
Stop and timeout end a job's worker with its children, and a long job delays no other
--EXTENSIONS--
pcntl
--FILE--
<?php

use Scheduler\Call;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

ini_set('scheduler.bootstrap', write_php('boot.php', <<<'PHP'
    function long(string $name) { exec("echo \$PPID \$\$ > $name; exec sleep 600"); }
    function polite() {
        pcntl_async_signals(true);
        pcntl_signal(SIGTERM, fn () => file_put_contents('polite', "tidied\n", FILE_APPEND));
        file_put_contents('polite', "begun\n");
        while (count(file('polite')) < 2) { usleep(10000); }
    }
    PHP));
$pids = fn (string $name) => array_map(intval(...), explode(' ', wait_for_lines(scratch($name))[0]));
schedule_in(0, new Call('long', ['stop']), id: 'stop');
$running = $pids('stop');
show_run('meanwhile', run_once(new Call('abs', [-1])));
schedule_stop('stop');
show('stop', [wait_for_runs('stop')[0]->outcome, array_map(is_alive(...), $running)]);

show('timeout', [run_once(new Call('long', ['timeout']), 2)->outcome, array_map(is_alive(...), $pids('timeout'))]);

$id = schedule_in(0, new Call('polite'));
wait_for_lines(scratch('polite'));
schedule_stop($id);
show('handles SIGTERM', [wait_for_runs($id)[0]->outcome, lines(scratch('polite'))]);
?>
--EXPECT--
meanwhile: succeeded - 1
stop: ["stopped",[false,false]]
timeout: ["timed_out",[false,false]]
handles SIGTERM: ["stopped",["begun","tidied"]]
