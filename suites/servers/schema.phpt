--TEST--
Hosts that start together make the tables once, and a newer or damaged store is left alone
--FILE--
<?php

require __DIR__ . '/../../php-tests/support/harness.inc';

use Support\{Database, Host};

$database = Database::named();
$go = scratch('go');
$hosts = array_map(fn (int $i) => new Host($database->url(), ['scheduler.app' => 'app' . $i % 2]), range(1, 8));
$starters = array_map(fn (Host $host) => $host->start(
    "while (!file_exists('$go')) { usleep(1000); } schedule_in(3600, 'http://127.0.0.1:1/'); echo 'stored';",
), $hosts);
touch($go);
show('outputs', array_unique(array_map(fn ($starter) => $starter->wait() . $starter->output(), $starters)));
show('timers', [$hosts[0]->value('schedule_stats()["waiting"]'), $hosts[1]->value('schedule_stats()["waiting"]')]);

$connection = $database->connect();
$connection->exec("UPDATE scheduler_apps SET layout = layout + 1 WHERE name = 'app1'");
show_error(fn () => $hosts[0]->pid());
show_error(fn () => (new Host($database->url(), ['scheduler.app' => 'app1']))->pid());
$connection->exec("UPDATE scheduler_apps SET layout = layout - 1 WHERE name = 'app1'");
show('afterwards', $hosts[0]->value('schedule_stats()["waiting"]'));

$connection->exec("DELETE FROM scheduler_apps WHERE name = 'app0'");
show_error(fn () => $hosts[1]->pid());
?>
--EXPECTF--
outputs: ["0stored"]
timers: [4,4]
RuntimeException: The scheduler's store %s is from a newer version of the extension; install that version here too
RuntimeException: Cannot start the scheduler in %s is from a newer version of the extension; install that version here too
afterwards: 4
RuntimeException: The scheduler's store %s has lost this app's row in scheduler_apps; restore it from a backup
