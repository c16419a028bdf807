--TEST--
schedule_verify() takes headers in any form, and does not vouch for a later request
--FILE--
<?php

use Scheduler\Http;

require __DIR__ . '/../support/harness.inc';

$receiver = new Support\Receiver();
$receiver->hang('/hook');
schedule_in(0, new Http($receiver->url('/hook?a=1'), body: "\xff\0"), 'hook');
$request = $receiver->first('/hook');

$lists = array_map(fn (string $value) => [$value], array_change_key_case($request->headers, CASE_UPPER));
show('strings', schedule_verify('POST', '/hook?a=1', $request->headers, $request->body)->timerId);
show('lists', schedule_verify('post', '/hook?a=1', $lists, $request->body)->attempt);
show('heartbeat', schedule_heartbeat());
show_error(schedule_run_due(...));
$receiver->answer('/hook');
wait_until_gone('hook');
show('once it has ended', schedule_run_due());
show_error(schedule_current(...));
show_error(fn () => schedule_verify('POST', '/hook?a=2', $lists, $request->body));
show_error(schedule_heartbeat(...));
show_error(fn () => schedule_verify('POST', '/hook?a=1', [1, 'x' => [[]], 'y' => null], ''));
?>
--EXPECT--
strings: "hook"
lists: 1
heartbeat: true
Scheduler\SchedulerException: Cannot call schedule_run_due() inside a run, since it would wait for itself
once it has ended: 0
Scheduler\VerificationException: This process was not started by the scheduler, and serves no run
Scheduler\VerificationException: The request's path or query is not the one that was signed; a proxy may have rewritten it
Scheduler\VerificationException: This process was not started by the scheduler, and serves no run
Scheduler\VerificationException: The request was not sent by the scheduler: it has no Scheduler-Signature header
