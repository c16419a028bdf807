--TEST--
strict_types is honoured, and exceptions know where they were thrown
--FILE--
<?php

declare(strict_types=1);

use Scheduler\SchedulerException;

require __DIR__ . '/../support/harness.inc';

schedule_fake();
show_error(fn () => schedule_in(60, 'http://127.0.0.1/', 42));
show_error(fn () => schedule_preview('* * * * *', '3'));
schedule_group('g')->limit(perSecond: 5);
show('an int is a float', schedule_group('g')->stats()['per_second'] === 5.0);
show('a built-in caller is weak', array_map('schedule_cancel', [42]));

try {
    $line = __LINE__ + 1;
    schedule_current();
} catch (SchedulerException $error) {
    show($error::class, [$error->getFile() === __FILE__, $error->getLine() === $line, $error->getCode()]);
    show('thrown by', $error->getTrace()[0]['function']);
}
?>
--EXPECT--
TypeError: schedule_in(): Argument #3 ($id) must be of type ?string, int given
TypeError: schedule_preview(): Argument #2 ($count) must be of type int, string given
an int is a float: true
a built-in caller is weak: [false]
Scheduler\VerificationException: [true,true,403]
thrown by: "schedule_current"
