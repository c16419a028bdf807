--TEST--
A handler that prints more than history keeps still runs to its end
--FILE--
<?php

use Support\Site;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

$site = new Site();
$done = scratch('done');
$run = run_once($site->page('/report.php', <<<PHP
    header('X-Accel-Buffering: no');
    for (\$i = 0; \$i < 20; \$i++) {
        echo str_repeat('x', 10000);
        flush();
        usleep(5000);
    }
    touch('$done');
    PHP));
show('run', [$run->outcome, strlen($run->result), is_file($done)]);
?>
--EXPECT--
run: ["succeeded",8192,true]
