--TEST--
The second timer runs each firing in a child, none early
--EXTENSIONS--
pcntl
--FILE--
<?php

use Support\Process;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/example.inc';

$example = new Process([PHP_BINARY, copy_example('second-timer') . '/main.php', '600']);
$firings = function (string $name) use ($example): array {
    preg_match_all("/([\d.]+) s  process (\d+): $name/", $example->output(), $lines, PREG_SET_ORDER);
    return $lines;
};
$pids = [$example->pid];
foreach (['slow task' => [3, 6], 'quick task' => [3, 6], 'once' => [6]] as $name => $times) {
    wait_for(fn () => count($firings($name)) >= count($times), $name);
    foreach ($times as $n => $due) {
        [, $at, $pids[]] = $firings($name)[$n];
        show("$name at $due s", $at >= $due);
    }
}
show('processes', count(array_unique($pids)));
$example->signal(SIGINT);
show('exit code', $example->wait());
show('once, stopped', [count($firings('once')), count($firings('stopped'))]);
?>
--EXPECT--
slow task at 3 s: true
slow task at 6 s: true
quick task at 3 s: true
quick task at 6 s: true
once at 6 s: true
processes: 6
exit code: 0
once, stopped: [1,1]
