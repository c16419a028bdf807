--TEST--
Text that PHP's parser would silently misread is refused, and its look-alikes are not
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

schedule_fake();
$at = fn (string $time) => schedule_at($time, 'http://127.0.0.1/');
foreach (['+1.5 hours', 'now +0,5 Days', '1-3-27', '20.3.27 09:00', '10000-01-01', 'tomorrow 9:00 h', '+1 mont', '1h30m', '+30s'] as $time) {
    show_error(fn () => $at($time));
}
show('stored', timer_ids());
$fine = ['2100-03-01T09:00:00.5Z', '2100-03-01 09:00:00.250 +1 hour', '1.3.2100 +2 days', '+90 minutes', '21000301T090000-05', 'tomorrow 9 a.m.'];
show('accepted', count(array_map($at, $fine)));
?>
--EXPECT--
ValueError: schedule_at(): Argument #1 ($time) must count in whole units, "+1.5 hours" given; use a smaller unit, or a delay
ValueError: schedule_at(): Argument #1 ($time) must count in whole units, "now +0,5 Days" given; use a smaller unit, or a delay
ValueError: schedule_at(): Argument #1 ($time) must have a year of four digits, "1-3-27" given; write the date as year-month-day
ValueError: schedule_at(): Argument #1 ($time) must have a year of four digits, "20.3.27 09:00" given; write the date as year-month-day
ValueError: schedule_at(): Argument #1 ($time) must not be after the year 9999, "10000-01-01" given
ValueError: schedule_at(): Argument #1 ($time) must be a date or time, "tomorrow 9:00 h" given: "H" would be read as a time zone
ValueError: schedule_at(): Argument #1 ($time) must be a date or time, "+1 mont" given: "T" would be read as a time zone
ValueError: schedule_at(): Argument #1 ($time) must be a date or time, "1h30m" given; it is a duration, so use it as a delay
ValueError: schedule_at(): Argument #1 ($time) must be a date or time, "+30s" given; it is a duration, so use it as a delay
stored: []
accepted: 6
