--TEST--
Three hosts share 50,000 timers and fire each once, and a recurring timer once per occurrence
--FILE--
<?php

require __DIR__ . '/../../php-tests/support/harness.inc';

use Support\{Database, Host, Nginx};

$database = Database::named();
$sink = new Nginx('access_log hits uri buffer=64k flush=50ms; return 204;', http: 'log_format uri $request_uri;');
$hosts = Host::several(3, $database->url());
foreach ($hosts as $host) {
    $host->value("schedule_every('50ms', '{$sink->url('/every')}', id: 'every', times: 100, start: 'now +1 hour', "
        . 'overlap: Scheduler\Overlap::Wait, missed: Scheduler\Missed::RunAll)');
}
show('declared three times', $hosts[0]->value('schedule_stats()["waiting"]'));
$hosts[0]->value("schedule_every('50ms', '{$sink->url('/every')}', id: 'every', times: 100, "
    . 'overlap: Scheduler\Overlap::Wait, missed: Scheduler\Missed::RunAll)');

$ranges = ['1, 17000', '17001, 34000', '34001, 50000'];
$writers = array_map(fn (Host $host, string $range) => $host->start(
    "schedule_batch(fn () => array_map(fn (\$i) => schedule_in(0, '{$sink->url('/')}' . \$i), range($range)));",
), $hosts, $ranges);

wait_for(function () use ($hosts, $writers): bool {
    $are_stored = array_filter($writers, fn ($writer) => $writer->isRunning()) === [];
    $status = $hosts[0]->status();
    // The test runner gives up on a test that is silent for long.
    echo '.';
    return $are_stored && $status['waiting'] + $status['running'] === 0;
}, 'every timer to fire', 900.0);
echo "\n";
show('writers', array_map(fn ($writer) => $writer->output(), $writers));
// The thread that performs actions writes once for each request, and once more at most to report its end.
$writes = array_map(function (Host $host): int {
    $threads = array_filter(glob("/proc/{$host->pid()}/task/*"), fn ($thread) => lines("$thread/comm") === ['actions']);
    return (int) substr(current(preg_grep('/^syscw/', lines(current($threads) . '/io'))), strlen('syscw:'));
}, $hosts);
show('hosts that took part', count(array_filter($writes, fn (int $count) => $count > 200)));

$hits = array_count_values(wait_for_lines("$sink->folder/hits", 50_100));
show('recurring', $hits['/every']);
unset($hits['/every']);
show('one-off', [count($hits), max($hits)]);
$runs = $hosts[1]->value('schedule_history("every")');
show('occurrences', count(array_unique(array_column($runs, 'id'))));
show('outcomes', array_filter($hosts[2]->status()['runs']));
?>
--EXPECTF--
declared three times: 1
.%S
writers: ["","",""]
hosts that took part: 3
recurring: 100
one-off: [50000,1]
occurrences: 100
outcomes: {"succeeded":50100}
