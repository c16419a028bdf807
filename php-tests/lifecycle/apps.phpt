--TEST--
Apps of one user are apart
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$url = 'http://127.0.0.1:' . free_port();
$runtimes = [];
foreach (['shop', 'game'] as $app) {
    ini_set('scheduler.app', $app);
    schedule_in('1 hour', "$url/$app", 'same id');
    $runtimes[] = runtime_pid();
}
show('runtimes', count(array_unique($runtimes)));
schedule_cancel('same id');
ini_set('scheduler.app', 'shop');
show('shop', basename(schedule_get('same id')->action->url));
?>
--EXPECT--
runtimes: 2
shop: "shop"
