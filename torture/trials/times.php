<?php

// Mangled times and durations. PHP does part of their parsing, which keeps them out of reach of fuzz/.

declare(strict_types=1);

require __DIR__ . '/../support/prelude.php';

$pieces = [
    '2031-03-04', '03/04/2031', '31.12.2031', '9999-12-31', '0000-00-00', 'T', ' ', '12:00', '23:59:60.999999', '24',
    'tomorrow', 'now', 'last day of', 'monday', 'february', 'ago', 'weekdays', 'years', 'months', 'ms', 'h', 'P', 'W',
    '+', '-', '@', '.', '/', ',', 'e', '0', '1', '30', '99999999999', '9223372036854775807', '1e308', 'UTC', '+99:99',
    'Europe/Berlin', "\u{a0}", "\xff", "\0", "\r\n",
];
$verdicts = ['accepted' => 0, 'refused' => 0];
for ($inputs = 0; $inputs < amount(short: 20_000, full: 300_000); $inputs++) {
    $inputs % 1000 === 0 && schedule_fake();
    $text = implode(pick(['', ' ']), array_map(static fn () => pick($pieces), range(0, mt_rand(0, 5))));
    try {
        $id = pick([
            static fn () => schedule_at($text, nowhere()),
            static fn () => schedule_in($text, nowhere()),
            static fn () => schedule_every($text, nowhere()),
            static fn () => schedule_every(1, nowhere(), start: $text),
            static fn () => schedule_cron('@daily', nowhere(), timezone: $text),
        ])();
        expect(schedule_get($id)?->nextAt?->getTimestamp() < 253_402_300_800, 'it is due before the year 10000');
        $verdicts['accepted']++;
    } catch (ValueError) {
        $verdicts['refused']++;
    } catch (Throwable $error) {
        throw new RuntimeException('With ' . var_export($text, true), previous: $error);
    }
}
echo "$inputs inputs ", json_encode($verdicts), "\n";
