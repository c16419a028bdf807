--TEST--
Symfony: service resets, messenger:stop-workers and deploys
--FILE--
<?php

require __DIR__ . '/setup.inc';

$app = new Support\SymfonyApp();
$report = '$this->note("$this->greeting from " . basename(getcwd()));';
$count = '$this->note("$this->sinceReset of $this->inProcess");';
$queue = schedule_group("$app->path:async");

// A worker is replaced if it has loaded a file that was written meanwhile, as the container's are at first.
$app->console('cache:warmup');
$queue->limit(1);
$queue->pause();
array_map($app->dispatch(...), [$count, $count]);
$queue->resume();
$app->showNotes('reset');

$queue->pause();
array_map($app->dispatch(...), [
    'is_file("stopped") || touch("stopped") && throw new Exception\StopWorkerException();',
    $count,
]);
$queue->resume();
$app->showNotes('StopWorkerException');

write_file("$app->path/.env.local", "GREETING=ahoy\n");
$app->console('messenger:stop-workers');
$app->dispatch($report);
$app->showNotes('messenger:stop-workers');

$id = $app->dispatch($report, 3_600_000);
$app->deploy();
remove(dirname($app->path) . '/releases/1');
schedule_trigger($id);
$app->showNotes('deploy');
?>
--EXPECT--
reset: ["1 of 1","1 of 2"]
StopWorkerException: ["1 of 1"]
messenger:stop-workers: ["ahoy from 1"]
deploy: ["hello from 2"]
