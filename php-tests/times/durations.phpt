--TEST--
Every spelling of a duration gives the same length, and bad ones are refused
--INI--
date.timezone=UTC
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

const URL = 'http://127.0.0.1/';
schedule_fake();
$length = fn (mixed $interval) => schedule_get(schedule_every($interval, URL))->interval;

show('90 minutes', array_unique(array_map($length, [
    5400, 5400.0, '5400', '90 Minutes', " 1h30m\n", 'PT1H30M', '1.5 hours', new DateInterval('PT90M'),
    DateInterval::createFromDateString('2 hours -30 minutes'),
])));
show('short', array_map($length, ['250ms', 0.001, date_diff(new DateTime('@0'), new DateTime('@1.5'))]));
show('a difference counts days', $length(date_diff(new DateTime('2027-01-01'), new DateTime('2027-03-01'))) / 86400);
foreach (['2 months', new DateInterval('P2M')] as $delay) {
    $timer = schedule_get(schedule_in($delay, URL));
    show('months follow the calendar', $timer->nextAt == $timer->createdAt->modify('+2 months'));
}

$refused = [
    0, -1, '0.5ms', '', 'Monday', '1h30', '5 parsecs', '1 month', 'P1Y', new DateInterval('P1M'), NAN, INF, 1_800_000_000,
    date_diff(new DateTime('@10'), new DateTime('@0')), DateInterval::createFromDateString('next monday'),
];
foreach ($refused as $interval) {
    show_error(fn () => schedule_every($interval, URL));
}
show_error(fn () => schedule_in('9000 years', URL));
show_error(fn () => schedule_in(1, URL, timeout: '1 month'));
show_error(fn () => schedule_every(1, URL, jitter: -1));
?>
--EXPECT--
90 minutes: [5400]
short: [0.25,0.001,1.5]
a difference counts days: 59
months follow the calendar: true
months follow the calendar: true
ValueError: schedule_every(): Argument #1 ($interval) must be greater than 0
ValueError: schedule_every(): Argument #1 ($interval) must be greater than 0
ValueError: schedule_every(): Argument #1 ($interval) must be at least 1 ms
ValueError: schedule_every(): Argument #1 ($interval) must be a duration such as 30, "250ms", "5 minutes", "1h30m" or "PT5M", "" given
ValueError: schedule_every(): Argument #1 ($interval) must be a duration such as 30, "250ms", "5 minutes", "1h30m" or "PT5M", "Monday" given
ValueError: schedule_every(): Argument #1 ($interval) must be a duration such as 30, "250ms", "5 minutes", "1h30m" or "PT5M", "1h30" given
ValueError: schedule_every(): Argument #1 ($interval) must be a duration such as 30, "250ms", "5 minutes", "1h30m" or "PT5M", "5 parsecs" given
ValueError: schedule_every(): Argument #1 ($interval) must not count months or years, whose length varies; use schedule_cron()
ValueError: schedule_every(): Argument #1 ($interval) must not count months or years, whose length varies; use schedule_cron()
ValueError: schedule_every(): Argument #1 ($interval) must not count months or years, whose length varies; use schedule_cron()
ValueError: schedule_every(): Argument #1 ($interval) must be a number, NAN given
ValueError: schedule_every(): Argument #1 ($interval) must not reach past the year 9999
ValueError: schedule_every(): Argument #1 ($interval) must be a duration, 1800000000 given, which looks like a Unix time
ValueError: schedule_every(): Argument #1 ($interval) must be greater than or equal to 0
ValueError: schedule_every(): Argument #1 ($interval) must have a fixed length, and not name a weekday or a day of the month
ValueError: schedule_in(): Argument #1 ($delay) must not reach past the year 9999
ValueError: schedule_in(): Argument #6 ($timeout) must not count months or years, whose length varies
ValueError: schedule_every(): Argument #13 ($jitter) must be greater than or equal to 0
