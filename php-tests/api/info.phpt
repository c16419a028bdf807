--TEST--
php --ri shows the runtime without starting it, and hides the database password
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

function info(string $pattern, array $ini = []): void
{
    $process = new Support\Process([PHP_BINARY, ...ini_arguments($ini), '--ri', 'scheduler']);
    $process->wait();
    echo preg_replace('/process .*/', 'process N', implode("\n", preg_grep($pattern, explode("\n", $process->output())))), "\n";
}

info('/^Runtime|^scheduler\.(app|max|hist)/');
show('a runtime was started', file_exists(scheduler_folder()));
foreach (['mysql://u:se@cret@db/app', 'postgres://db/app?password=se:c@ret', 'u:secret@db', 'mysql://u@db:3306/app'] as $url) {
    info('/^scheduler.database/', ['scheduler.database' => "'$url'"]);
}
schedule_in(60, 'http://127.0.0.1/');
info('/^Runtime|^Timers/');
?>
--EXPECT--
Runtime => not running
scheduler.app => default => default
scheduler.max_per_host => 16 => 16
scheduler.max_processes => 16 => 16
scheduler.history_days => 7 => 7
scheduler.history_size => 256M => 256M
a runtime was started: false
scheduler.database => mysql://u:***@db/app => mysql://u:***@db/app
scheduler.database => postgres://db/app?*** => postgres://db/app?***
scheduler.database => u:***@db => u:***@db
scheduler.database => mysql://u@db:3306/app => mysql://u@db:3306/app
Runtime => running as process N
Timers => 1 waiting, 0 running, 0 paused, 0 failed
