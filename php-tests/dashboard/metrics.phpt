--TEST--
schedule_metrics() counts timers and runs
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$fake = schedule_fake();
foreach (['good' => 1, 'bad' => 2, 'later' => 9000, 'paused' => 9000] as $id => $delay) {
    schedule_in($delay, 'http://127.0.0.1:1/', id: $id, retry: new Scheduler\Retry(1));
}
schedule_pause('paused');
$fake->advance(5, fn (Scheduler\Timer $timer) => $timer->id === 'good' || throw new Exception('no'));
echo preg_replace('/^# HELP.*\n/m', '', schedule_metrics());
?>
--EXPECTF--
# TYPE scheduler_timers gauge
scheduler_timers{state="waiting"} 1
scheduler_timers{state="running"} 0
scheduler_timers{state="paused"} 1
scheduler_timers{state="failed"} 1
# TYPE scheduler_runs_total counter
scheduler_runs_total{outcome="succeeded"} 1
scheduler_runs_total{outcome="failed"} 1
scheduler_runs_total{outcome="timed_out"} 0
scheduler_runs_total{outcome="stopped"} 0
scheduler_runs_total{outcome="interrupted"} 0
scheduler_runs_total{outcome="skipped"} 0
# TYPE scheduler_lateness_seconds histogram
scheduler_lateness_seconds_bucket{le="0.001"} 2
%a
scheduler_lateness_seconds_bucket{le="+Inf"} 2
scheduler_lateness_seconds_sum 0
scheduler_lateness_seconds_count 2
# TYPE scheduler_oldest_due_age_seconds gauge
scheduler_oldest_due_age_seconds 0
# TYPE scheduler_firing gauge
%a
