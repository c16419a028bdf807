--TEST--
A handler's heartbeat keeps its run alive, and tells it to wind up after a cancel
--FILE--
<?php

use Support\Site;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

$site = new Site();
$log = scratch('log');
$url = $site->page('/long.php', <<<PHP
    for (\$start = microtime(true); schedule_heartbeat(); usleep(20000)) {
        microtime(true) - \$start > 4 && file_put_contents('$log', "past the timeout\\n");
    }
    echo 'wound up';
    PHP);
schedule_in(0, $url, id: 'long', timeout: 3);
wait_for_lines($log);
schedule_cancel('long');
show_run('run', wait_for_runs('long')[0]);
?>
--EXPECT--
run: succeeded 200 wound up
