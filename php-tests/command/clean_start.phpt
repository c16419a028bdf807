--TEST--
A command inherits no descriptor, signal setting or unlisted variable
--FILE--
<?php

use Scheduler\Command;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

$output = fn (string ...$argv) => preg_split('/\s+/', trim(run_once(new Command($argv))->result));
run_php('schedule_in(3600, "http://127.0.0.1:1/");', ['scheduler.env' => 'LISTED'], ['LISTED' => 'yes', 'OTHER' => 'no']);

show('descriptors', $output('sh', '-c', 'ls /proc/$$/fd'));
[, $blocked, , $ignored] = $output('grep', '-E', '^Sig(Blk|Ign)', '/proc/self/status');
// From 32 on, they are the C library's own.
show('signals', [hexdec($blocked), hexdec($ignored) & 0x7fffffff]);
show('limit', $output('sh', '-c', 'ulimit -n')[0] <= 1024);
show('variables', array_values(preg_grep('/^(LISTED|OTHER)=/', $output('env'))));
?>
--EXPECT--
descriptors: ["0","1","2"]
signals: [0,0]
limit: true
variables: ["LISTED=yes"]
