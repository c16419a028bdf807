--TEST--
The runs of a host that is killed, frozen or cut off move, and its late word is ignored
--FILE--
<?php

require __DIR__ . '/../../php-tests/support/harness.inc';

use Support\{Database, Host, Relay};

$database = Database::named();
// The first attempt lasts until it is told to fail, or is ended; the second succeeds.
$job = write_file('job', <<<'SH'
    if mkdir "$1.first" 2>/dev/null; then
        trap 'echo first ended >>"$1"; exit 1' TERM
        echo first >>"$1"
        while [ -d "$1.first" ] && [ ! -e "$1.fail" ]; do sleep 0.2; done
        echo first failed >>"$1"
        exit 1
    fi
    echo second >>"$1"
    SH);

// Each fault has an app and three hosts of its own, so that all wait out the lease together.
$relay = new Relay($database->port);
$cases = [];
foreach (['killed', 'frozen', 'locking', 'cut'] as $app) {
    $victim = new Host($database->url(port: $app === 'cut' ? $relay->port : null), ['scheduler.app' => $app]);
    $argv = var_export(['sh', $job, scratch($app)], true);
    $victim->value("schedule_in(0, new Scheduler\\Command($argv), id: 'job', lock: 'door')");
    wait_for_lines(scratch($app));
    $others = array_map(fn () => new Host($database->url(), ['scheduler.app' => $app]), [1, 2]);
    array_map(fn (Host $host) => $host->pid(), $others);
    $cases[$app] = [$victim, $victim->pid(), $others[0]];
}
$freeze = function (int $pid): void {
    posix_kill($pid, SIGSTOP);
    at_exit(fn () => posix_kill($pid, SIGCONT));
    wait_for(fn () => proc_status($pid, 'State') === 'T');
};

// It is kept busy, and frozen until that catches it holding the lock.
[$victim, $pid, $other] = $cases['locking'];
$holder = $database->connect();
$number = $holder->query("SELECT seq FROM scheduler_apps WHERE name = 'locking'")->fetchColumn();
do {
    posix_kill($pid, SIGCONT);
    $caller = $victim->start('while (true) { try { schedule_stats(); } catch (Exception) { exit; } }');
    usleep(random_int(100_000, 200_000));
    $freeze($pid);
    $caller->stop();
    $is_free = fn () => $holder->query("SELECT seq FROM scheduler_apps WHERE seq = $number FOR UPDATE SKIP LOCKED")->fetch();
    $is_locking = !$is_free() && !usleep(300_000) && !$is_free();
} while (!$is_locking);
show('the others get past a frozen transaction', $other->value('schedule_get("job")->state'));

kill_scheduler($cases['killed'][1]);
$freeze($cases['frozen'][1]);
$relay->cut();
show_error(fn () => $cases['cut'][0]->value('schedule_get("job")'));

foreach ($cases as $app => [$victim, $pid, $other]) {
    wait_for(fn () => in_array('second', lines(scratch($app)), true), "the run to move from the $app host");
    show($app, lines(scratch($app)));
    wait_for(fn () => !array_column($other->status()['hosts'], 'isAlive', 'pid')[$pid], 'it to be shown as gone');
    touch(scratch("$app.fail"));
    $app === 'killed' || wait_for_lines(scratch($app), 3);
}

$relay->mend();
posix_kill($cases['frozen'][1], SIGCONT);
posix_kill($cases['locking'][1], SIGCONT);
foreach ($cases as $app => [$victim, $pid, $other]) {
    wait_for(function () use ($victim): bool {
        try {
            return $victim->value('schedule_stats()["running"]') === 0;
        } catch (RuntimeException) {
            return false;
        }
    }, "the $app host to come back");
    // It ends only once it has reported every run.
    $victim->value('schedule_shutdown()');
    $runs = array_reverse($other->value('schedule_history("job")'));
    $story = array_map(fn (array $run) => "{$run['attempt']} {$run['outcome']}", $runs);
    show($app, [...$story, count(array_unique(array_column($runs, 'id'))), $other->value('schedule_get("job")')]);
}
?>
--EXPECTF--
the others get past a frozen transaction: "running"
RuntimeException: The scheduler%s
killed: ["first","second"]
frozen: ["first","second"]
locking: ["first","second"]
cut: ["first","first ended","second"]
killed: ["1 interrupted","2 succeeded",1,null]
frozen: ["1 interrupted","2 succeeded",1,null]
locking: ["1 interrupted","2 succeeded",1,null]
cut: ["1 interrupted","2 succeeded",1,null]
