--TEST--
Laravel: tries, backoff, release(), failed() and the failed-jobs table
--FILE--
<?php

require __DIR__ . '/setup.inc';

$app = new Support\LaravelApp();
$count = 'Job::note($this->attempts());';
$throw = $count . 'throw new \LogicException("no luck");';
$dispatch = fn (string $code, string $more = '') => $app->web(
    'return app("queue")->push(new Job(' . var_export($code, true) . ", $more));",
);

$id = $dispatch($throw);
$app->showNotes('one try by default');
show('history', strstr(wait_for_runs($id)[0]->error, ' in ', true));
show('reported', str_contains(file_get_contents(dirname($app->path) . '/log'), 'no luck'));
show('table', $app->web('return app("db")->table("failed_jobs")->get(["connection", "queue"]);'));
$app->artisan('queue:retry', 'all');
$app->showNotes('queue:retry');

$id = $dispatch($throw, 'tries: 4, backoff: [100, 200]');
foreach ([1, 2, 3] as $attempt) {
    $run = wait_for_runs($id, $attempt)[$attempt - 1];
    show('backoff', 100 * (int) round((seconds(schedule_get($id)->nextAt) - seconds($run->finishedAt)) / 100));
    schedule_trigger($id);
}
$app->showNotes('four tries');

$app->web('dispatch(new Job(' . var_export($throw, true) . '))->onConnection("patient");');
$app->showNotes("the connection's tries", 'slow');

$dispatch($count . '$this->attempts() < 3 && $this->release();', 'tries: 3');
$app->showNotes('release');
$dispatch($count . '$this->release();', 'tries: 2');
$app->showNotes('released too often');
$dispatch($count . '$this->fail(new \LogicException("give up"));', 'tries: 3');
$app->showNotes('fail');
$dispatch($throw, 'tries: 9, maxExceptions: 2');
$app->showNotes('maxExceptions');
$dispatch($count . '$this->attempts() < 3 && throw new \LogicException();', 'retryUntil: time() + 3600');
$app->showNotes('before retryUntil');
$dispatch($throw, 'tries: 3, retryUntil: time() - 1');
$app->showNotes('after retryUntil');

$dispatch($count . 'sleep(600);', 'tries: 2, timeout: 1');
$app->showNotes('timeout');
$dispatch($count . 'ini_set("memory_limit", "64M"); str_repeat("x", 1 << 30);', 'tries: 2');
$app->showNotes('fatal error');

show('rows', $app->web('return app("db")->table("failed_jobs")->count();'));
?>
--EXPECT--
one try by default: ["1","failed: no luck"]
history: "LogicException: no luck"
reported: true
table: [{"connection":"scheduler","queue":"default"}]
queue:retry: ["1","failed: no luck"]
backoff: 100
backoff: 200
backoff: 200
four tries: ["1","2","3","4","failed: no luck"]
the connection's tries: ["1","2","failed: no luck"]
release: ["1","2","3"]
released too often: ["1","2","failed: MaxAttemptsExceededException"]
fail: ["1","failed: give up"]
maxExceptions: ["1","2","failed: no luck"]
before retryUntil: ["1","2","3"]
after retryUntil: ["failed: MaxAttemptsExceededException"]
timeout: ["1","2","failed: MaxAttemptsExceededException"]
fatal error: ["1","2","failed: MaxAttemptsExceededException"]
rows: 9
