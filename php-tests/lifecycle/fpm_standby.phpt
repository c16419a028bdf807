--TEST--
FPM takes over when a runtime that a script started is killed
--SKIPIF--
<?php

require __DIR__ . '/../support/harness.inc';

skip_without_fpm();
?>
--FILE--
<?php

use Support\Receiver;
use Support\Site;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
schedule_every('100ms', $receiver->url());
$runtime = runtime_pid();
$site = new Site();
wait_for(fn () => count(scheduler_pids()) === 3, 'a supervisor to stand by');

kill_scheduler($runtime);
$receiver->wait(count($receiver->requests()) + 3);
show('another runtime', runtime_pid() !== $runtime);
?>
--EXPECT--
another runtime: true
