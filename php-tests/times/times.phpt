--TEST--
Every spelling of a time gives the same instant
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

date_default_timezone_set('Europe/Paris');
$spellings = [
    4_107_571_200, 4_107_571_200.0, ' 4107571200 ', '@4107571200', '2100-03-01 09:00', "2100-03-01T08:00:00Z\r\n",
    '1 March 2100 9am', "March 1, 2100 9:00\u{202f}AM", '1.3.2100 09:00', '2100/03/01 09:00', '2100-03-01 03:00 America/New_York',
    '2100-03-01 10:00 UTC+2', '2100-03-01 04:30 utc-03:30', 'Mon, 01 Mar 2100 08:00:00 +0000 (UTC)', '2100-03-01 09.00.00',
    new DateTime('2100-03-01 09:00'), new DateTimeImmutable('2100-03-01 17:00 +09:00'),
];
$due = fn (mixed $time) => schedule_get(schedule_at($time, 'http://127.0.0.1/', group: 'held'))->nextAt->format('Y-m-d H:i:s.u e');
schedule_group('held')->pause();

foreach (['real', 'fake'] as $clock) {
    $clock === 'fake' && schedule_fake();
    show($clock, array_count_values(array_map($due, $spellings)));
    show('fractions', array_unique(array_map($due, [4_107_571_200.25, '2100-03-01 09:00:00.25', new DateTime('@4107571200.25')])));
    show('unambiguous', array_map($due, ['04/13/2100', '03/03/2100', '29 February 2096']));
    show('tomorrow', substr($due('tomorrow 09:00'), 11));
    show('past', array_map($due, ['2001-01-01', new DateTime('1960-01-01 00:00:00.5')]));
    show('last', $due('9999-12-31 23:59:59.999999 UTC'));
}
?>
--EXPECT--
real: {"2100-03-01 09:00:00.000000 Europe/Paris":17}
fractions: ["2100-03-01 09:00:00.250000 Europe/Paris"]
unambiguous: ["2100-04-13 00:00:00.000000 Europe/Paris","2100-03-03 00:00:00.000000 Europe/Paris","2096-02-29 00:00:00.000000 Europe/Paris"]
tomorrow: "09:00:00.000000 Europe/Paris"
past: ["2001-01-01 00:00:00.000000 Europe/Paris","1960-01-01 00:00:00.500000 Europe/Paris"]
last: "10000-01-01 00:59:59.999999 Europe/Paris"
fake: {"2100-03-01 09:00:00.000000 Europe/Paris":17}
fractions: ["2100-03-01 09:00:00.250000 Europe/Paris"]
unambiguous: ["2100-04-13 00:00:00.000000 Europe/Paris","2100-03-03 00:00:00.000000 Europe/Paris","2096-02-29 00:00:00.000000 Europe/Paris"]
tomorrow: "09:00:00.000000 Europe/Paris"
past: ["2001-01-01 00:00:00.000000 Europe/Paris","1960-01-01 00:00:00.500000 Europe/Paris"]
last: "10000-01-01 00:59:59.999999 Europe/Paris"
