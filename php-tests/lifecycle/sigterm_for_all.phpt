--TEST--
A command that gets SIGTERM fails, unless the runtime gets it too: then it is repeated
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$start = static function (string $id): int {
    $file = scratch($id);
    schedule_in(0, new Scheduler\Command(['sh', '-c', '[ -e "$0" ] || { echo $$ >"$0"; exec sleep 600; }', $file]), $id);
    return (int) wait_for_lines($file)[0];
};

posix_kill($start('alone'), SIGTERM);
show('alone', outcomes('alone'));

[$command, $runtime] = [$start('together'), runtime_pid()];
posix_kill($runtime, SIGTERM);
posix_kill($command, SIGTERM);
wait_for_exit($runtime);
show('together', outcomes('together', 2));
?>
--EXPECT--
alone: ["failed"]
together: ["interrupted","succeeded"]
