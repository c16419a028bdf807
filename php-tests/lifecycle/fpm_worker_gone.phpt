--TEST--
A timer made in a request fires after its worker has gone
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
$site = new Site(['pm.max_requests' => 1]);
schedule_group('held')->pause();
schedule_shutdown();

$site->page('/order.php', "schedule_in(0, '{$receiver->url('/remind')}', group: 'held'); echo getmypid();");
wait_for_exit((int) $site->get('/order.php'));
show('started by the request', scheduler_pids() !== []);
schedule_group('held')->resume();
show('arrived', $receiver->first('/remind')->method);
?>
--EXPECT--
started by the request: true
arrived: "GET"
