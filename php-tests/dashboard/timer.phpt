--TEST--
A timer's page says why it waits, when it runs next, and how each attempt went
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/Visitor.inc';

$receiver = new Support\Receiver();
$receiver->hang('/slow');
$receiver->answer('/flaky', 502, 'upstream is down');
schedule_in(0, $receiver->url('/slow'), id: 'export', lock: 'ledger');
schedule_in(0, $receiver->url(), id: 'audit', lock: 'ledger');
schedule_in(0, $receiver->url('/flaky'), id: 'flaky', retry: new Scheduler\Retry(delay: '1 hour'));
schedule_in(0, $receiver->url(), id: 'done');
schedule_cron('0 9 1 7 *', $receiver->url(), id: 'yearly', start: '2100-01-01', timezone: 'Europe/Berlin');
wait_for_runs('flaky');
wait_for_runs('done');
$visitor = new Support\Visitor();

$expected = [
    'audit' => ['It is due, but timer "export" has held the lock "ledger" for', 'See the holder'],
    'export' => ['It has been running for', 'Stop', 'Attempts Running'],
    'flaky' => ['It waits to retry: attempt 2 is due in', 'Last error: HTTP 502', 'Status 502', 'upstream is down'],
    'done' => ['This timer has finished or was cancelled', 'Succeeded'],
    'yearly' => ['0 9 1 7 * (Europe/Berlin)', '2100-07-01 07:00:00 UTC', '2104-07-01 07:00:00 UTC'],
    'unknown' => ['No timer has this id'],
];
foreach ($expected as $id => $phrases) {
    $text = $visitor->text("?s_view=timer&s_id=$id");
    $missing = array_filter($phrases, fn ($phrase) => !str_contains($text, $phrase));
    show($id, [$visitor->get("?s_view=timer&s_id=$id")->status, ...$missing]);
}
wait_for(fn () => preg_match('/Held back for \S+: timer "export" has held the lock/', $visitor->text()));
show('counts', str_contains($visitor->text(), 'Waiting 3 Running 1 Paused 0 Failed 0'));
show('charts', str_contains($visitor->text('?s_window=week'), 'Runs 2 in all 1 succeeded'));
?>
--EXPECT--
audit: [200]
export: [200]
flaky: [200]
done: [200]
yearly: [200]
unknown: [404]
counts: true
charts: true
