--TEST--
After FPM and the runtime were killed, starting FPM resumes timers with no request
--SKIPIF--
<?php

require __DIR__ . '/../support/harness.inc';

skip_without_fpm();
?>
--FILE--
<?php

use Support\Receiver;
use Support\Request;
use Support\Site;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
$site = new Site();
$site->page('/order.php', "schedule_every('100ms', '{$receiver->url()}'); echo schedule_stats()['pid'];");
$runtime = (int) $site->get('/order.php');

$site->kill();
kill_scheduler($runtime);
show('left running', scheduler_pids());
$killed = microtime(true);
$site->start();
wait_for(fn () => count(array_filter($receiver->requests(), fn (Request $request) => $request->at > $killed)) > 2);
echo "firing again\n";
?>
--EXPECT--
left running: []
firing again
