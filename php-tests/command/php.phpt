--TEST--
Command::php() runs the caller's PHP, with the extension and its run, whatever is on the PATH
--FILE--
<?php

use Scheduler\Call;
use Scheduler\Command;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

$impostor = write_file('bin/php', "#!/bin/sh\necho impostor\n");
chmod($impostor, 0755);
putenv('PATH=' . dirname($impostor) . ':' . getenv('PATH'));
ini_set('scheduler.app', 'none');

$script = write_php('job.php', <<<'PHP'
    schedule_in(3600, 'http://127.0.0.1:1/', id: 'from the job');
    echo json_encode([PHP_BINARY, array_slice($argv, 1), schedule_current()->timerId, schedule_heartbeat()]);
    PHP);
schedule_in(0, Command::php($script, '-v', 'a b'), id: 'job');
$result = wait_for_runs('job')[0]->result;
show('job', json_decode($result) === [PHP_BINARY, ['-v', 'a b'], 'job', true] ?: $result);
show('timers', timer_ids());
show('call', json_decode(run_once(new Call('constant', ['PHP_BINARY']))->result) === PHP_BINARY);
?>
--EXPECT--
job: true
timers: ["from the job"]
call: true
