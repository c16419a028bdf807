--TEST--
Proxy variables apply, except to loopback
--FILE--
<?php

use Support\Receiver;

require __DIR__ . '/../../php-tests/support/harness.inc';
require __DIR__ . '/../../php-tests/support/runs.inc';

[$proxy, $local] = [new Receiver(), new Receiver()];
use_proxy($proxy->url());
run_once('http://shop.invalid/cron');
run_once($local->url('/direct'));
run_once("http://localhost:$local->port/named");
show('proxy', $proxy->uris());
show('loopback', $local->uris());
?>
--EXPECT--
proxy: ["http://shop.invalid/cron"]
loopback: ["/direct","/named"]
