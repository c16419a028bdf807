--TEST--
The demo shows its timers arrive, none early, and leaves nothing running
--FILE--
<?php

use Support\Process;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/example.inc';

$demo = new Process([PHP_BINARY, copy_example('demo') . '/main.php']);
show('exit code', $demo->wait());
preg_match_all('~ (/\S+) +(\S+) ms late~', $demo->output(), $arrivals);
$counts = array_count_values($arrivals[1]);
ksort($counts);
show('arrivals', $counts);
show('none early', min($arrivals[2]) >= 0);
wait_for(fn () => scheduler_pids() === [], 'the runtime to end', 20);
?>
--EXPECT--
exit code: 0
arrivals: {"/refresh-ranking":5,"/remind?order=42":1,"/turn-timeout?move=2":1}
none early: true
