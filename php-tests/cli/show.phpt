--TEST--
show says why a timer is waiting
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/cli.inc';

function why(string $id): void
{
    echo "$id (", cli_json('show', $id)['why'][0]['kind'], '): ', explode("\n", cli('show', $id))[1], "\n";
}

$receiver = new Support\Receiver();
$receiver->hang('/slow');
$receiver->answer('/broken', 500, "Out of \e[1mcheese");

schedule_in('2d 30m', $receiver->url(), 'later');
schedule_in('1h', $receiver->url(), 'paused');
schedule_pause('paused');
schedule_group('off')->pause();
schedule_in(0, $receiver->url(), 'switched-off', 'off');
schedule_group('narrow')->limit(1);
schedule_in(0, $receiver->url('/slow'), 'holder', 'narrow', lock: 'database');
$receiver->first('/slow');
schedule_in(0, $receiver->url(), 'locked-out', lock: 'database');
schedule_in(0, $receiver->url(), 'queued', 'narrow');
schedule_in(0, $receiver->url('/broken'), 'retrying', retry: new Scheduler\Retry(5, '1h'));
schedule_in(0, $receiver->url('/broken'), 'failed', retry: new Scheduler\Retry(1));
schedule_in(0, $receiver->url(), 'done');
array_map(wait_for_runs(...), ['retrying', 'failed', 'done']);

array_map(why(...), ['later', 'paused', 'switched-off', 'holder', 'locked-out', 'queued', 'retrying']);
show_cli('show', 'failed');
show_cli('show', 'done');
show_cli('show', 'never');
?>
--EXPECTF--
later (time): It waits for its time: the next run is due in 2d.
paused (paused): It is paused.
switched-off (group_paused): Its group "off" is paused.
holder (running): It has been running for %s.
locked-out (lock): It is due, but timer "holder" has held the lock "database" for %s.
queued (limit): It is due, but group "narrow" is at its limit of 1 run at once.
retrying (retry): It waits to retry: attempt 2 is due in %s. Last error: HTTP 500 Internal Server Error
failed  failed
It failed for good after 1 attempt, and is kept until it is run again or cancelled. Last error: HTTP 500 Internal Server Error

Action       GET http://127.0.0.1:%d/broken
Group        default
Schedule     once
Retry        never
Timeout      5m
Created      %s (%s)
Failures     1
Last result  Out of \x1b[1mcheese

STARTED%wATTEMPT  OUTCOME  TOOK%wRESULT
%s  1        failed   %s  HTTP 500 Internal Server Error
2> error: There is no timer "done" in ~/scheduler/%d/default any more; its last run was %s (succeeded), see `php-scheduler history`
exit 1
2> error: There is no timer "never" in ~/scheduler/%d/default
exit 1
