--TEST--
schedule_preview() follows the time zone over both clock changes
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$preview = fn (string $label, ...$arguments) => show(
    $label,
    array_map(fn (DateTimeImmutable $time) => $time->format('m-d H:i P'), schedule_preview(...$arguments)),
);
$york = 'America/New_York';
$preview('day before', '30 7 * * *', 1, '2027-03-13 12:00 -05:00', $york);
foreach (['0 2 * * *', '0 1 * * *'] as $daily) {
    $preview("$daily in spring", $daily, 2, '2027-03-13 12:00 -05:00', $york);
    $preview("$daily in autumn", $daily, 2, '2027-11-06 12:00 -04:00', $york);
}
$preview('both passes', '0 * * * *', 3, '2027-11-07 00:30 -04:00', $york);
$preview('offset', '@daily', 1, '2027-07-01 12:00 UTC', new DateTimeZone('+05:45'));
date_default_timezone_set('Asia/Tokyo');
$preview("PHP's zone", '0 9 LW * *', 1, '2027-07-01');

show_error(fn () => schedule_preview('0 22-2 * * *'));
show_error(fn () => schedule_preview('0 0 30 2 *'));
?>
--EXPECT--
day before: ["03-14 07:30 -04:00"]
0 2 * * * in spring: ["03-14 03:00 -04:00","03-15 02:00 -04:00"]
0 2 * * * in autumn: ["11-07 02:00 -05:00","11-08 02:00 -05:00"]
0 1 * * * in spring: ["03-14 01:00 -05:00","03-15 01:00 -04:00"]
0 1 * * * in autumn: ["11-07 01:00 -04:00","11-08 01:00 -05:00"]
both passes: ["11-07 01:00 -04:00","11-07 01:00 -05:00","11-07 02:00 -05:00"]
offset: ["07-02 00:00 +05:45"]
PHP's zone: ["07-30 09:00 +09:00"]
ValueError: schedule_preview(): Argument #1 ($expression) has an invalid hour "22-2": a range cannot wrap around; write 22-23,0-2
ValueError: schedule_preview(): Argument #1 ($expression) never matches: none of its months has such a day
