--TEST--
serve fires timers, relays the log, and ends on a signal or on shutdown
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/cli.inc';

function serve(): Support\Process
{
    $serve = new Support\Process([...cli_program(['scheduler.autostart' => 0]), 'serve']);
    $serve->waitForOutput('Serving');
    return $serve;
}

function pid(): ?int
{
    $status = json_decode(cli_result(['status', '--json'])['out']);
    return $status?->isRunning ? $status->pid : null;
}

$receiver = new Support\Receiver();
$receiver->answer('/gone', 410);
$receiver->hang('/slow');
$serve = serve();
cli('--no-autostart', 'in', '0', $receiver->url('/gone'), '--id', 'INFO Ended on request');
$serve->waitForOutput('failed for good');

// The log is turned over, and the runtime is ended behind its back.
rename(scheduler_folder() . '/log', scheduler_folder() . '/log.old');
$first = pid();
posix_kill($first, SIGTERM);
$second = wait_for(fn () => ($pid = pid()) !== $first ? $pid : null);
$serve->waitForOutput("as process $second");

cli('--no-autostart', 'in', '0', $receiver->url('/slow'), '--id', 'slow');
$receiver->first('/slow');
$serve->signal(SIGTERM);
wait_for(fn () => pid() === null);
show('waits for a run', $serve->isRunning());
$receiver->answer('/slow');
show('after SIGTERM', $serve->wait());
wait_for_exit($second);
echo preg_replace('/^\S+Z +/m', '', $serve->output());
show('that run', cli_json('--no-autostart', 'history', 'slow')[0]['outcome']);

$serve = serve();
$serve->signal(SIGINT);
show('after SIGINT', [$serve->wait(), pid()]);

$serve = serve();
show('repeats the old log', str_contains($serve->output(), 'failed for good'));
schedule_shutdown();
// A caller that starts it again at once does not hide the request.
schedule_stats();
show('after shutdown', $serve->wait());

$serve = serve();
remove(scheduler_folder());
show('without its folder', $serve->wait());
?>
--EXPECTF--
waits for a run: true
after SIGTERM: 0
INFO Started version %s as process %d
Serving %s through process %d
WARN Timer "INFO Ended on request" in group "default" failed for good on attempt 1: "HTTP 410 Gone"
INFO Ended by a signal
INFO Started version %s as process %d
INFO Ended on request
that run: "succeeded"
after SIGINT: [0,null]
repeats the old log: false
after shutdown: 0
without its folder: 3
