--TEST--
Prometheus's own parser reads the metrics, which outlast a crash
--FILE--
<?php

require __DIR__ . '/../../php-tests/support/harness.inc';

$receiver = new Support\Receiver();
$receiver->hang('/slow');
schedule_in(0, $receiver->url(), id: 'done');
wait_for_runs('done');
kill_scheduler();
schedule_in(0, $receiver->url('/slow'), lock: 'one');
schedule_at(time() - 600, $receiver->url(), lock: 'one');

$parser = new Support\Process(['/usr/bin/python3', '-c', <<<'PYTHON'
    import sys
    from prometheus_client.parser import text_string_to_metric_families as parse
    families = {family.name: family for family in parse(sys.argv[1])}
    for family in families.values():
        print(family.name, family.type, len(family.samples), bool(family.documentation))
    values = lambda name: [sample.value for sample in families["scheduler_" + name].samples]
    *buckets, total, count = values("lateness_seconds")
    print("timers", values("timers"), "runs", values("runs")[:2])
    print("histogram", buckets == sorted(buckets), buckets[-1], count, total < 600)
    print("oldest", 600 <= values("oldest_due_age_seconds")[0] < 900)
    PYTHON, schedule_metrics()]);
$parser->wait();
echo $parser->output();
?>
--EXPECT--
scheduler_timers gauge 4 True
scheduler_runs counter 6 True
scheduler_lateness_seconds histogram 13 True
scheduler_oldest_due_age_seconds gauge 1 True
scheduler_firing gauge 1 True
scheduler_start_time_seconds gauge 1 True
scheduler_info gauge 1 True
timers [1.0, 1.0, 0.0, 0.0] runs [1.0, 0.0]
histogram True 2.0 2.0 True
oldest True
