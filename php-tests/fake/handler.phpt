--TEST--
A handler stands in for the action
--FILE--
<?php

use Scheduler\Call;
use Scheduler\PermanentFailure;
use Scheduler\Retry;
use Scheduler\RetryLater;
use Scheduler\Timer;

require __DIR__ . '/../support/harness.inc';

const URL = 'http://127.0.0.1/';
$fake = schedule_fake();
$outcomes = fn (string $id) => array_column(array_reverse(schedule_history($id)), 'outcome');

schedule_in(1, new Call('Mail::send', [42]), 'mail');
$fake->advance('1 hour', function (Timer $timer): void {
    show('attempt ' . schedule_current()->attempt, [$timer->action->arguments, schedule_heartbeat()]);
    schedule_current()->attempt === 3 || throw new LogicException('not this time');
});
show('retried', [$outcomes('mail'), strstr(schedule_history('mail')[1]->error, ' in ', true)]);
show_error(schedule_current(...));

schedule_group('watched')->onFailure(new Call('alert'));
schedule_in(1, URL, 'doomed', 'watched');
$fired = $fake->advance('1 hour', fn (Timer $timer) => $timer->id === 'doomed' ? throw new PermanentFailure() : null);
show('permanent', [count($fired), schedule_get('doomed')->state, $fired[1]->action->arguments[0]->timerId]);

schedule_in(0, URL, 'patient', retry: new Retry(1));
show('later', count($fake->advance('25 minutes', fn () => throw new RetryLater('10 minutes'))));
schedule_cancel('patient');

schedule_in(1, URL, 'chain');
show('re-armed', count($fake->advance(50, fn () => schedule_in(1, URL, 'chain'))));
schedule_in(1, URL, 'victim');
show('cancelled by the one before', array_column($fake->advance(5, fn () => schedule_cancel('victim')), 'id'));

schedule_in(0, URL, 'nested');
$fake->advance(0, function () use ($fake): void {
    show_error(fn () => $fake->advance(1));
    show_error($fake->restore(...));
});
schedule_in(0, URL, 'endless');
show_error(fn () => $fake->advance(0, fn () => schedule_in(0, URL, 'endless')));
?>
--EXPECT--
attempt 1: [[42],true]
attempt 2: [[42],true]
attempt 3: [[42],true]
retried: [["failed","failed","succeeded"],"LogicException: not this time"]
Scheduler\VerificationException: This process was not started by the scheduler, and serves no run
permanent: [2,"failed","doomed"]
later: 3
re-armed: 50
cancelled by the one before: ["chain"]
Scheduler\SchedulerException: Cannot advance the clock inside Fake::advance()
Scheduler\SchedulerException: Cannot restore the scheduler inside Fake::advance()
Scheduler\SchedulerException: Timer "endless" has fired 10000 times at one instant; give it a delay
