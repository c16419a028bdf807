--TEST--
list and status: aligned, escaped, masked, and plain unless on a terminal
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/cli.inc';

$url = str_replace('//', '//ann:hunter2@', closed_url('/report?token=hunter2'));
schedule_in('2d 30m', $url, "größe日本\e[2J\u{9b}");
schedule_every('3h', new Scheduler\Command(['echo', str_repeat('long ', 20)]), 'tick', 'jobs', start: '+3 days 30 minutes');
schedule_pause('tick');

show_cli('list');
show_cli('list', '--state', 'paused', '--json');
show('groups', [count(cli_json('list', '-g', 'jobs')), count(cli_json('list', '-g', 'none'))]);
show('raw in JSON', preg_match('/\e|\x{9b}|hunter2/u', cli('list', '--json')));
show_cli('status');
show('status', array_intersect_key(cli_json('status'), array_flip(['isRunning', 'waiting', 'paused'])));

show('colour', [str_contains(on_terminal(['list']), "\e[33mpaused"), str_contains(cli('list'), "\e")]);
echo on_terminal(['list', '-g', 'jobs'], 70, ['NO_COLOR' => '1']);
echo on_terminal(['list', '-g', 'jobs'], 30, ['NO_COLOR' => '1']);

schedule_batch(fn () => array_map(fn ($n) => schedule_at(4e9 + $n, closed_url(), "many-$n", 'many'), range(1, 2500)));
show('all, in order', array_column(cli_json('list'), 'id') === timer_ids());
show('lines', [substr_count(cli('list'), "\n"), substr_count(cli('list', '-n', '3'), "\n")]);
echo array_slice(explode("\n", on_terminal(['list'], env: ['NO_COLOR' => '1'])), -2)[0], "\n";
$head = new Support\Process(['sh', '-c', '"$@" list --json | head -1', 'sh', ...cli_program()]);
$head->wait();
show('into a closed pipe', $head->output());

cli('shutdown');
show_cli('status');
show_result(cli_result(['status'], ini: ['scheduler.autostart' => 0]));
?>
--EXPECTF--
ID                      GROUP    STATE    NEXT   LAST  SCHEDULE  ACTION
größe日本\x1b[2J\u{9b}  default  waiting  in 2d  -     once      GET http://127.0.0.1:%d/report?token=...
tick                    jobs     paused   in 3d  -     every 3h  echo 'long long long long long long long long long long long long long long long long long long long long '
[
{"action":"echo 'long long long long long long long long long long long long long long long long long long long long '","createdAt":"%s","cron":null,"failures":0,"group":"jobs","id":"tick","interval":10800.0,"lastRun":null,"lock":null,"nextAt":"%s","state":"paused","timezone":null}
]
groups: [1,0]
raw in JSON: 0
Scheduler  default of %s, in ~/scheduler/%d/default
Runtime    running for %s, as process %d, version %s
Timers     1 waiting, 0 running, 1 paused, 0 failed
Runs       none yet
Backlog    none
status: {"isRunning":true,"paused":1,"waiting":1}
colour: [true,false]
ID    GROUP  STATE   NEXT   LAST  SCHEDULE  ACTION
tick  jobs   paused  in 3d  -     every 3h  echo 'long long long long…
ID    GROUP  STATE   NEXT
tick  jobs   paused  in 3d
all, in order: true
lines: [2503,4]
These are the first 50 timers; --all lists the rest
into a closed pipe: "[\n"
Scheduler  default of %s, in ~/scheduler/%d/default
Runtime    not running; the next call, or `php-scheduler serve`, starts it
exit 3
Scheduler  default of %s, in ~/scheduler/%d/default
Runtime    No timer starts by itself: the runtime is shutting down, or scheduler.autostart is 0 and `php-scheduler serve` is not running.
Timers     2,501 waiting, 0 running, 1 paused, 0 failed
Runs       none yet
Backlog    none
exit 3
