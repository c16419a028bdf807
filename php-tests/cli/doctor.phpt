--TEST--
doctor finds what goes wrong, and gives the fix
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/cli.inc';

echo implode(findings('^(runtime|users)'));
show('it made a scheduler', is_dir(scheduler_folder()));

echo implode(findings('^files', ini: ['scheduler.bootstrap' => '/no/app.php', 'scheduler.php_binary' => '/no/php']));
echo implode(findings('^folder', ['--dir', '/dev/shm/never-made']));

$receiver = new Support\Receiver();
$receiver->hang('/slow');
$receiver->answer('/gone', 410);
schedule_group('mail')->limit(1);
schedule_in(0, $receiver->url('/slow'), group: 'mail');
$receiver->first('/slow');
schedule_at('-1 hour', $receiver->url(), group: 'mail');
wait_for_runs(schedule_in(0, $receiver->url('/gone')));
$php = scratch('old-php');
symlink(PHP_BINARY, $php);
$bootstrap = write_php('release-1/app.php', '');
run_php("schedule_in('1h', new Scheduler\Call('work', [], '$bootstrap'), 'orphan');", ['scheduler.php_binary' => $php]);
echo implode(findings('^files'));
array_map(unlink(...), [$bootstrap, $php]);
echo implode(findings('^(runtime|backlog|failed|files)'));
echo implode(findings('^users', ['--app', 'tpyo']));
$result = cli_result(['doctor']);
show('as text', [$result['code'], str_contains($result['out'], "needs it\n         Fix: put it back")]);
?>
--EXPECTF--
users ok: No other user or application has a scheduler in ~/scheduler
runtime ok: No timer has been scheduled here yet; the first call starts the scheduler
it made a scheduler: false
files problem: scheduler.php_binary is /no/php, which does not exist | correct it in php.ini
files problem: scheduler.bootstrap is /no/app.php, which does not exist | correct it in php.ini
folder problem: /dev/shm/never-made/%d/default is in memory (tmpfs), so a reboot loses every timer | set scheduler.dir to a folder on a local disk, and move the timers with `export` and `import`
files ok: The bootstrap files and programs of the timers exist
runtime ok: The scheduler is running, as process %d
backlog warning: Due timers have waited for up to 1h%S, because group "mail" is at its limit of 1 run at once | raise the limit with `php-scheduler group limit "mail"`
failed warning: 1 timer failed for good | see `php-scheduler list --state failed`, then `trigger --failed` or `cancel`
files problem: The PHP binary ~/old-php does not exist, and timer "orphan" needs it | put it back, or schedule the timers again with a path that outlasts a deploy
files problem: The bootstrap ~/release-1/app.php does not exist, and timer "orphan" needs it | put it back, or schedule the timers again with a path that outlasts a deploy
users warning: The user %s has other applications: default | choose one, as in --app default
as text: [1,true]
