--TEST--
start, until and times; intervals count from the planned time, and jitter stays within its bound
--FILE--
<?php

use Scheduler\Missed;
use Scheduler\Overlap;
use Scheduler\Run;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
$receiver->answer('/slow', delay: 0.03);
runtime_pid();
$start = time() + 2;
$offsets = function (string $id) use ($start): array {
    wait_until_gone($id);
    return array_map(fn (Run $run) => (int) round((seconds($run->dueAt) - $start) * 1e3), wait_for_runs($id));
};
$options = ['start' => $start, 'overlap' => Overlap::Wait, 'missed' => Missed::RunAll];
schedule_batch(function () use ($receiver, $start, $options): void {
    schedule_every('100ms', $receiver->url('/slow'), 'times', ...$options, times: 4);
    schedule_every('100ms', $receiver->url(), 'until', ...$options, until: $start + 0.25);
    schedule_cron('* * * * * *', $receiver->url(), 'cron', start: $start - 0.5, times: 1);
    foreach (range(1, 20) as $n) {
        schedule_every('1 day', $receiver->url(), "jitter $n", 'jitter', start: $start + 3600, jitter: 600);
    }
});
show('times', $offsets('times'));
show('until', $offsets('until'));
show('cron', $offsets('cron'));

$shifts = array_map(fn (string $id) => seconds(schedule_get($id)->nextAt) - $start - 3600, timer_ids('jitter'));
show('jitter', ['within' => min($shifts) >= 0 && max($shifts) <= 600, 'spread' => max($shifts) - min($shifts) > 60]);

schedule_every('1 hour', $receiver->url(), 'times', times: 4);
show('declared anew', schedule_get('times')->state);
?>
--EXPECT--
times: [0,100,200,300]
until: [0,100,200]
cron: [0]
jitter: {"within":true,"spread":true}
declared anew: "waiting"
