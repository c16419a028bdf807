--TEST--
Laravel: warm workers, maintenance mode, queue:restart and deploys
--FILE--
<?php

require __DIR__ . '/setup.inc';

$app = new Support\LaravelApp();
$dispatch = fn (string $code, int $delay = 0) => $app->web(
    "return app('queue')->later($delay, new Job(" . var_export($code, true) . '));',
);
$report = 'Job::note(config("app.greeting") . " from " . basename(base_path()) . ", attempt " . $this->attempts());';
$queue = schedule_group("$app->path:default");

$queue->limit(1);
$queue->pause();
$fill = 'app("basket")[] = 1; @$GLOBALS["jobs"]++; Job::note(count(app("basket")) . " of " . $GLOBALS["jobs"]);';
$dispatch($fill);
$dispatch($fill);
$queue->resume();
$app->showNotes('scoped state');

$app->artisan('down');
$id = $dispatch($report);
show('while down', [wait_for_runs($id)[0]->outcome, $app->notes()]);
$app->artisan('up');
$app->showNotes('up again');

write_file("$app->path/.env", "QUEUE_CONNECTION=scheduler\nGREETING=ahoy\n");
$app->artisan('queue:restart');
$dispatch($report);
$app->showNotes('queue:restart');

$id = $dispatch($report, 3600);
$app->deploy();
remove(dirname($app->path) . '/releases/1');
schedule_trigger($id);
$app->showNotes('deploy');

$id = $dispatch($report, 3600);
$good = file_get_contents("$app->path/config/app.php");
write_php("$app->path/config/app.php", 'throw new Exception("broken deploy");');
schedule_trigger($id);
show('broken', strstr(wait_for_runs($id)[0]->error, ' in ', true));
write_file("$app->path/config/app.php", $good);
$app->showNotes('mended');
?>
--EXPECT--
scoped state: ["1 of 1","1 of 2"]
while down: ["skipped",[]]
up again: ["hello from 1, attempt 1"]
queue:restart: ["ahoy from 1, attempt 1"]
deploy: ["hello from 2, attempt 1"]
broken: "Exception: broken deploy"
mended: ["hello from 2, attempt 1"]
