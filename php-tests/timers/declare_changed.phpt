--TEST--
A changed declaration takes effect at once, and an implicit zone is not a change
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$url = 'http://127.0.0.1:' . free_port();
$next = fn () => schedule_get('report')->nextAt->setTimezone(new DateTimeZone('UTC'))->format('m-d H:i');
date_default_timezone_set('Asia/Tokyo');
schedule_cron('0 12 29 2 *', $url, 'report');
show('declared', $next());

date_default_timezone_set('UTC');
schedule_cron('0 12 29 2 *', $url, 'report');
show('from another zone', [$next(), schedule_get('report')->timezone]);
schedule_cron('30 6 29 2 *', $url, 'report');
show('changed', $next());
?>
--EXPECT--
declared: "02-29 03:00"
from another zone: ["02-29 03:00","Asia/Tokyo"]
changed: "02-29 06:30"
