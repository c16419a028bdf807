--TEST--
Laravel: scheduler:cron replaces the crontab entry
--FILE--
<?php

require __DIR__ . '/setup.inc';

$app = new Support\LaravelApp();
$id = "$app->path:schedule:run";
$shared = dirname($app->path);

$app->artisan('scheduler:cron');
schedule_pause($id);
$app->deploy();
remove("$shared/releases/1");
echo str_replace($shared, '', $app->artisan('scheduler:cron')), "\n";
show('timers', [count(timer_ids()), schedule_get($id)->cron]);

schedule_resume($id);
schedule_trigger($id);
wait_for(fn () => is_file("$shared/begun"), 'the background task');
show('foreground', $app->notes(1)[0]);
wait_for(fn () => !preg_grep('/^\S+\0artisan\0schedule:run/', array_map(
    fn (string $process) => @readlink("$process/cwd") === realpath($app->path) ? @file_get_contents("$process/cmdline") : '',
    glob('/proc/[0-9]*'),
)), 'schedule:run to exit');
touch("$shared/go");
show('run', wait_for_runs($id)[0]->outcome);
show('background', in_array('background', $app->notes()));

echo str_replace($shared, '', $app->artisan('scheduler:cron', '--remove')), "\n";
show('left', schedule_get($id));
?>
--EXPECT--
Timer /current:schedule:run runs every minute
timers: [1,"* * * * *"]
foreground: "scheduled job"
run: "succeeded"
background: true
Removed timer /current:schedule:run
left: null
