--TEST--
schedule_verify() takes headers in any case and as lists, and names the cause of a refusal
--FILE--
<?php

use Scheduler\Http;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

show_error(fn () => schedule_verify('GET', '/', [], ''));
show('started a runtime for that', is_dir(scheduler_folder()));

$receiver = new Receiver();
$run = run_once(new Http($receiver->url('/job?a=1'), body: 'body'));
$headers = $receiver->first('/job')->headers;
$lists = array_map(fn (string $value) => [$value], array_change_key_case($headers, CASE_UPPER));
show('strings', schedule_verify('POST', '/job?a=1', $headers, 'body')->id === $run->id);
show('lists', schedule_verify('post', '/job?a=1', $lists, 'body')->id === $run->id);
show_error(fn () => schedule_verify('POST', '/job?a=2', $headers, 'body'));

ini_set('scheduler.app', 'other');
show_error(fn () => schedule_verify('POST', '/job?a=1', $headers, 'body'));
?>
--EXPECTF--
Scheduler\VerificationException: %Sno Scheduler-Signature header
started a runtime for that: false
strings: true
lists: true
Scheduler\VerificationException: %Spath or query is not the one that was signed%s
Scheduler\VerificationException: %Ssignature does not match%s
