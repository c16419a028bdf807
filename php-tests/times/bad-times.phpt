--TEST--
A bad time is refused with its cause, and nothing is stored
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

// A zone in which it is past noon, so that the morning has passed.
date_default_timezone_set(sprintf('Etc/GMT%+d', ((int) gmdate('G') + 22) % 24 - 12));
$refused = [
    '', " \n", 'soon', 'x', 'UTC', "now\0", '2027-02-30', '30 February', '31 April 2030 09:00', '2027-02-29', '0000-00-00 00:00:00',
    '2030-13-01', '03/04/2027', '3/4 09:00', '00:00', '6am', 1_800_000_000_000, '1800000000000', 3600, -5, 0, strtotime('soon'),
    NAN, INF, 253_402_300_800, '+9000 years', new DateTime('@253402300800'),
];
foreach ($refused as $time) {
    show_error(fn () => schedule_at($time, 'http://127.0.0.1/'));
}
show_error(fn () => schedule_every(60, 'http://127.0.0.1/', start: '2100-01-02', until: '2100-01-01'));
show_error(fn () => schedule_every(60, 'http://127.0.0.1/', until: '2100-02-30'));
show_error(fn () => schedule_every(60, 'http://127.0.0.1/', times: 0));
show('a runtime was started', file_exists(scheduler_folder()));

schedule_fake();
show('a passed start sets the phase', schedule_get(schedule_every('1 day', 'http://127.0.0.1/', start: '6am'))->nextAt->format('H:i'));
?>
--EXPECT--
ValueError: schedule_at(): Argument #1 ($time) must not be empty
ValueError: schedule_at(): Argument #1 ($time) must not be empty
ValueError: schedule_at(): Argument #1 ($time) must be a date or time, "soon" given: unknown word or time zone
ValueError: schedule_at(): Argument #1 ($time) must be a date or time, "x" given
ValueError: schedule_at(): Argument #1 ($time) must be a date or time, "UTC" given
ValueError: schedule_at(): Argument #1 ($time) must be a date or time, "now\0" given
ValueError: schedule_at(): Argument #1 ($time) must be a date that exists, "2027-02-30" given
ValueError: schedule_at(): Argument #1 ($time) must be a date that exists, "30 February" given
ValueError: schedule_at(): Argument #1 ($time) must be a date that exists, "31 April 2030 09:00" given
ValueError: schedule_at(): Argument #1 ($time) must be a date that exists, "2027-02-29" given
ValueError: schedule_at(): Argument #1 ($time) must be a date that exists, "0000-00-00 00:00:00" given
ValueError: schedule_at(): Argument #1 ($time) must be a date or time, "2030-13-01" given: unexpected character
ValueError: schedule_at(): Argument #1 ($time) must not be ambiguous, "03/04/2027" given; write the date as year-month-day
ValueError: schedule_at(): Argument #1 ($time) must not be ambiguous, "3/4 09:00" given; write the date as year-month-day
ValueError: schedule_at(): Argument #1 ($time) must not be a time of day that has passed, "00:00" given; add a date, as in "tomorrow 00:00"
ValueError: schedule_at(): Argument #1 ($time) must not be a time of day that has passed, "6am" given; add a date, as in "tomorrow 6am"
ValueError: schedule_at(): Argument #1 ($time) must be a Unix time in seconds, 1800000000000 given, which looks like milliseconds
ValueError: schedule_at(): Argument #1 ($time) must be a Unix time in seconds, 1800000000000 given, which looks like milliseconds
ValueError: schedule_at(): Argument #1 ($time) must be a Unix time, 3600 given, which looks like a delay; add time() or use schedule_in()
ValueError: schedule_at(): Argument #1 ($time) must be a Unix time, -5 given, which looks like a delay; add time() or use schedule_in()
ValueError: schedule_at(): Argument #1 ($time) must be a Unix time, 0 given, which is what a failed strtotime() turns into
ValueError: schedule_at(): Argument #1 ($time) must be a Unix time, 0 given, which is what a failed strtotime() turns into
ValueError: schedule_at(): Argument #1 ($time) must be a finite number
ValueError: schedule_at(): Argument #1 ($time) must be a finite number
ValueError: schedule_at(): Argument #1 ($time) must not be after the year 9999
ValueError: schedule_at(): Argument #1 ($time) must not be after the year 9999
ValueError: schedule_at(): Argument #1 ($time) must not be after the year 9999
ValueError: schedule_every(): Argument #9 ($until) must not be before argument #8 ($start)
ValueError: schedule_every(): Argument #9 ($until) must be a date that exists, "2100-02-30" given
ValueError: schedule_every(): Argument #10 ($times) must be greater than 0
a runtime was started: false
a passed start sets the phase: "06:00"
