--TEST--
Hosts whose clocks are five minutes off go by the database's, and fire nothing early
--FILE--
<?php

require __DIR__ . '/../../php-tests/support/harness.inc';

use Support\{Database, Host, Receiver};

// Moving the server's clock puts every host's off, and PHP's with it.
$library = glob('/usr/lib/*/faketime/libfaketimeMT.so.1')[0];
foreach (['ahead' => -300, 'behind' => 300] as $hosts_are => $offset) {
    $database = Database::named(env: [
        "LD_PRELOAD=$library", sprintf('FAKETIME=%+d', $offset), 'FAKETIME_DONT_FAKE_MONOTONIC=1', 'FAKETIME_DISABLE_SHM=1',
    ]);
    $receiver = new Receiver();
    [$a, $b] = Host::several(3, $database->url());
    $due = microtime(true) + 2;
    $a->value(sprintf("schedule_at(%.6f, '%s')", $due + $offset, $receiver->url('/at')));
    $b->value(sprintf("schedule_at(%.6f, '%s')", $due + $offset + 200, $receiver->url('/not-yet')));
    $database->connect()->prepare('INSERT INTO scheduler_inbox (exectime, url) VALUES (?, ?)')
        ->execute([sprintf('%.6f', $due + $offset), $receiver->url('/inbox')]);
    $called = microtime(true);
    $b->value("schedule_in(2, '{$receiver->url('/in')}')");
    $b->value("schedule_every(2, '{$receiver->url('/every')}', times: 1)");
    $a->value("schedule_batch(fn () => array_map(fn () => schedule_in(2, '{$receiver->url('/batch')}'), range(1, 300)))");

    $earliest = ['/at' => $due, '/inbox' => $due, '/in' => $called + 2, '/every' => $called + 2, '/batch' => $called + 2];
    $early = array_filter($earliest, fn ($time, $path) => $receiver->first($path)->at < $time, ARRAY_FILTER_USE_BOTH);
    show("hosts $hosts_are, early", [...$early, ...$receiver->requests('/not-yet')]);
    $headers = var_export($receiver->first('/in')->headers, true);
    show('verified', $a->value("schedule_verify('GET', '/in', $headers, '')->attempt"));

    $diskless = new Host($database->url(), ['scheduler.autostart' => 0, 'scheduler.app' => 'cron']);
    $diskless->value("[schedule_in(0, '{$receiver->url('/due')}'), schedule_in(100, '{$receiver->url('/not-yet')}')]");
    show('run_due', $diskless->value('schedule_run_due()'));
    $database->kill();
}
?>
--EXPECT--
hosts ahead, early: []
verified: 1
run_due: 1
hosts behind, early: []
verified: 1
run_due: 1
