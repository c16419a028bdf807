--TEST--
A fake ends with its request
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

schedule_in(3600, 'http://127.0.0.1/');
$site = new Support\Site(['pm' => 'static', 'pm.max_children' => 1]);
$site->page('/fake.php', 'schedule_fake(); echo schedule_stats()["waiting"];');
$site->page('/real.php', 'echo schedule_stats()["waiting"];');
show('one worker', [$site->get('/fake.php'), $site->get('/real.php')]);
?>
--EXPECT--
one worker: ["0","1"]
