--TEST--
A script that starts the runtime exits at once, also into a pipe, and its timer fires later
--FILE--
<?php

use Support\Process;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
$script = write_php('order.php', "
    schedule_in('1 hour', '{$receiver->url('/distant')}', 'distant');
    schedule_in('300ms', '{$receiver->url('/soon')}');
    echo 'scheduled';");

// cat ends only when nothing holds the pipe, and the distant timer keeps the runtime alive.
$pipeline = new Process(['sh', '-c', '"$0" "$1" 2>&1 3>&1 | cat', PHP_BINARY, $script]);
show('exit code', $pipeline->wait());
show('output', $pipeline->output());
$receiver->first('/soon');
show('distant', schedule_get('distant')->state);
show('mode', decoct(fileperms(scheduler_folder()) & 07777));
?>
--EXPECT--
exit code: 0
output: "scheduled"
distant: "waiting"
mode: "700"
