--TEST--
Laravel: jobs run after their delay, on their queue, and after the commit
--FILE--
<?php

require __DIR__ . '/setup.inc';

$app = new Support\LaravelApp();

$before = $app->web('$now = microtime(true); dispatch(new Job("Job::note(microtime(true));"))->delay(1); return $now;');
show('waited', $app->notes(1)[0] >= $before + 1);
remove(dirname($app->path) . '/notes');

$app->web('foreach ([null, -5, now()->subDay(), \Carbon\CarbonInterval::seconds(5)->invert(), "0"] as $delay) {
    dispatch(new Job("Job::note(PHP_SAPI);"))->delay($delay);
}');
$app->showNotes('at once');

$app->web('foreach ([3600, now()->addHours(2), new \DateInterval("PT3H")] as $delay) {
    dispatch(new Job(""))->onQueue("mail")->delay($delay);
}');
$hours = fn ($timer) => (int) round((seconds($timer->nextAt) - time()) / 3600);
show('hours', array_map($hours, iterator_to_array(schedule_list("$app->path:mail"))));

schedule_group("$app->path:mail")->pause();
$sizes = '$queue = app("queue"); return [$queue->size("mail"), $queue->pendingSize("mail"), $queue->delayedSize("mail"),
    $queue->reservedSize("mail"), $queue->creationTimeOfOldestPendingJob("mail") > 0, $queue->size()];';
show('sizes', $app->web('dispatch(new Job(""))->onQueue("mail"); ' . $sizes));
show('another application', (new Support\LaravelApp())->web($sizes));
echo $app->artisan('queue:clear', '--queue=mail', '--force'), "\n";
show('sizes', $app->web($sizes));

$app->web('dispatch(new Job(\'sleep(2); $queue = app("queue");
    Job::note("{$queue->size()} {$queue->reservedSize()} {$queue->pendingSize()}");\'));');
$app->showNotes('sizes in a job');

show('in the transaction', $app->web('
    $db = app("db");
    $db->beginTransaction();
    dispatch(new Job("Job::note(\'rolled back\');"))->afterCommit();
    $db->rollBack();
    return $db->transaction(function () {
        dispatch(new Job("Job::note(\'committed\');"))->afterCommit();
        dispatch(new Job(""))->onConnection("patient");
        return app("queue")->size() + app("queue")->connection("patient")->size();
    });'));
$app->showNotes('after it');

$app->web('\Illuminate\Support\Facades\Bus::chain([new Job("Job::note(1);"), fn () => Job::note("é 2")])->dispatch();');
$app->showNotes('chain');

schedule_group("$app->path:default")->limit(1);
$app->web('\Illuminate\Support\Facades\Bus::batch([new Job("Job::note(1);"), new Job("Job::note(2);")])
    ->then(fn () => Job::note("done"))->dispatch();');
$app->showNotes('batch');

foreach (['mistyped', 'misplaced'] as $name) {
    echo $app->web("try { app('queue')->connection('$name'); } catch (\Exception \$e) { return \$e->getMessage(); }"), "\n";
}
?>
--EXPECT--
waited: true
at once: ["cli","cli","cli","cli","cli"]
hours: [1,2,3]
sizes: [4,1,3,0,true,0]
another application: [0,0,0,0,false,0]
Cleared 4 jobs from the [mail] queue
sizes: [0,0,0,0,false,0]
sizes in a job: ["1 1 0"]
in the transaction: 0
after it: ["committed"]
chain: ["1","é 2"]
batch: ["1","2","done"]
Option "timeout" must be a whole number of at least 0, "soon" given
Option "path" must be the absolute path of the folder that holds vendor/, 'current' given
