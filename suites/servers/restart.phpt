--TEST--
While the database restarts under load, calls throw or succeed truthfully, and firing resumes by itself
--FILE--
<?php

require __DIR__ . '/../../php-tests/support/harness.inc';

use Support\{Database, Host, Receiver, Relay};

$database = Database::named();
$receiver = new Receiver();
$hosts = Host::several(3, $database->url());
$done = scratch('done');
// Each call stores two timers: one to look up afterwards, and one that fires.
$writers = array_map(fn (Host $host, int $number) => $host->start(<<<PHP
    for (\$i = 0; !file_exists('$done'); \$i++, usleep(5000)) {
        \$id = "$number-\$i";
        try {
            schedule_batch(fn () => [
                schedule_in(3600, 'http://127.0.0.1:1/', id: \$id, group: 'kept'),
                schedule_in(0.2, '{$receiver->url('/')}' . \$id),
            ]);
            echo "stored \$id\n";
        } catch (Scheduler\SchedulerException \$error) {
            echo preg_match('/may have|unknown/', \$error->getMessage()) ? 'unsure' : 'refused', " \$id\n";
        }
    }
    PHP), $hosts, [1, 2, 3]);
$calls = function (string $verdict, ?array $of = null) use ($writers): array {
    preg_match_all("/^$verdict (.+)\n/m", implode(array_map(fn ($writer) => $writer->output(), $of ?? $writers)), $found);
    return $found[1];
};
$await_more = function (string $verdict) use ($calls, $writers): void {
    foreach ($writers as $writer) {
        $enough = count($calls($verdict, [$writer])) + 20;
        wait_for(fn () => count($calls($verdict, [$writer])) >= $enough, "calls to be $verdict");
    }
};
foreach ([$database->kill(...), $database->stop(...)] as $end) {
    $await_more('stored');
    $end();
    $await_more('refused');
    $database->start();
}
$await_more('stored');
touch($done);
array_map(fn ($writer) => $writer->wait(), $writers);

$kept = $hosts[0]->value('array_column(iterator_to_array(schedule_list("kept"), false), "id")');
show('stored but missing', array_diff($calls('stored'), $kept));
show('there though it threw', array_diff($kept, $calls('stored'), $calls('unsure')));
$fired = fn () => array_map(fn (string $uri) => substr($uri, 1), $receiver->uris());
wait_for(fn () => array_diff($kept, $fired()) === [], 'every timer to fire');
show('fired but never stored', array_diff($fired(), $kept));

// With no call to wake it.
$hosts[0]->value("schedule_in(2, '{$receiver->url('/after')}')");
$database->stop();
$database->start();
$receiver->first('/after');
show('no host fell back to SQLite', array_merge(...array_map(fn (Host $host) => glob("{$host->folder()}/*.db"), $hosts)));

$relay = new Relay($database->port);
$far = new Host($database->url(port: $relay->port) . '?sslmode=disable');
$far->pid();
$relay->loseAnswerTo(bin2hex('/in-doubt'));
show_error(fn () => $far->value("schedule_in(3600, 'http://127.0.0.1:1/in-doubt', id: 'doubt')"));
show('it was stored', $far->value('schedule_get("doubt")->id'));
?>
--EXPECTF--
stored but missing: []
there though it threw: []
fired but never stored: []
no host fell back to SQLite: []
RuntimeException: %scannot be used%sdoubt%s
it was stored: "doubt"
