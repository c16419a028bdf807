--TEST--
A timer fires once across a reload, and after FPM has stopped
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
$site = new Site();
$site->page('/order.php', "
    schedule_in(1, '{$receiver->url()}' . \$_GET['id'], \$_GET['id']);
    echo schedule_stats()['pid'];");

$runtime = (int) $site->get('/order.php?id=reload');
$site->reload();
$receiver->first('/reload');
show('same runtime', (int) $site->get('/order.php?id=stop') === $runtime);
$site->stop();
$receiver->first('/stop');
show('reload', outcomes('reload'));
show('stop', outcomes('stop'));
show('requests', $receiver->uris());
?>
--EXPECT--
same runtime: true
reload: ["succeeded"]
stop: ["succeeded"]
requests: ["/reload","/stop"]
