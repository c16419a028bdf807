--TEST--
A full log is set aside, in place of the one before it
--FILE--
<?php

use Scheduler\Retry;
use Scheduler\State;

require __DIR__ . '/../support/harness.inc';

runtime_pid();
$log = scheduler_folder() . '/log';
foreach (['first', 'second', 'third'] as $id) {
    file_put_contents($log, str_repeat("filler\n", 160_000), FILE_APPEND);
    schedule_in(0, 'http://127.0.0.1:' . free_port(), $id, retry: new Retry(1));
    wait_for_state($id, State::Failed);
    wait_for(fn () => preg_grep("/$id/", lines($log)), 'the failure in the log');
}
show('files', array_map(basename(...), glob("$log*")));
show('within two logs', array_sum(array_map(filesize(...), glob("$log*"))) < 2 << 20);
?>
--EXPECT--
files: ["log","log.old"]
within two logs: true
