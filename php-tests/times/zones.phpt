--TEST--
A cron timer means by a time zone what PHP does
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

date_default_timezone_set('America/New_York');
$july = fn (mixed $zone) => schedule_preview('0 12 * * *', 1, '2030-07-01 00:00 UTC', $zone)[0]->format('c e');

foreach ([null, ' Europe/Paris ', new DateTimeZone('Asia/Tokyo'), 'UTC', '+05:30', 'EDT', new DateTimeZone('CET')] as $zone) {
    echo $july($zone), "\n";
}
show_error(fn () => $july('Mars/Olympus'));
show_error(fn () => $july(''));
show_error(fn () => schedule_preview('61 * * * *'));
show_error(fn () => schedule_preview('* * * * *', 0));
show_error(fn () => schedule_preview('* * * * *', PHP_INT_MAX));

schedule_fake();
$timer = schedule_get(schedule_cron('0 12 * * *', 'http://127.0.0.1/'));
show('stored', [$timer->cron, $timer->timezone, $timer->interval, $timer->nextAt->format('H:i e')]);
?>
--EXPECT--
2030-07-01T12:00:00-04:00 America/New_York
2030-07-01T12:00:00+02:00 Europe/Paris
2030-07-01T12:00:00+09:00 Asia/Tokyo
2030-07-01T12:00:00+00:00 UTC
2030-07-01T12:00:00+05:30 +05:30
2030-07-01T12:00:00-04:00 EDT
2030-07-01T12:00:00+01:00 CET
ValueError: schedule_preview(): Argument #4 ($timezone) must be a time zone such as "Europe/Paris", "Mars/Olympus" given
ValueError: schedule_preview(): Argument #4 ($timezone) must be a time zone such as "Europe/Paris", "" given
ValueError: schedule_preview(): Argument #1 ($expression) has an invalid minute "61": "61" is not from 0 to 59
ValueError: schedule_preview(): Argument #2 ($count) must be greater than 0
ValueError: schedule_preview(): Argument #2 ($count) must be at most 100000
stored: ["0 12 * * *","America/New_York",null,"12:00 America/New_York"]
