--TEST--
Help, completions, and a scheduler that is not there
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/cli.inc';

show('help has examples', str_contains(cli('every', '--help'), "Examples:\n  # A request\n  php-scheduler every 5m"));
show('usage errors', array_map(fn ($words) => cli_result($words)['code'], [[], ['lsit'], ['show'], ['--app', '../x', 'list']]));
show('unquoted', str_contains(cli_result(['in', '5', 'minutes', closed_url()])['err'], 'tip: put quotes around'));

$complete = 'source "$0"; COMP_WORDS=(php-scheduler imp); COMP_CWORD=1; _php__scheduler php-scheduler imp php-scheduler; echo "${COMPREPLY[@]}"';
$bash = new Support\Process(['bash', '-c', $complete, write_file('completions', cli('completions', 'bash'))]);
$bash->wait();
echo $bash->output();

show_cli('list', '--json');
show_cli('history');
show_cli('cancel', 'a');
show_cli('group', 'clear', 'g');
show_cli('run-due');
show_cli('export');
show_cli('status');
show_cli('shutdown');
show('looking made a scheduler', is_dir(scheduler_folder()));

cli('--app', 'shop', 'in', '1h', closed_url(), '--id', 'a');
show('by application', [array_column(cli_json('list', '--app', 'shop'), 'id'), cli_json('list')]);
show('by folder', cli_json('list', '--app', 'shop', '--dir', 'elsewhere'));
show_cli('--user', 'no-such-user', 'list');

$bare = new Support\Process([PHP_BINARY, '-n', scratch('php-scheduler'), 'doctor']);
show('without the extension', $bare->wait());
echo $bare->output();
?>
--EXPECTF--
help has examples: true
usage errors: [2,2,2,2]
unquoted: true
import import-crontab
[]
2> No runs
2> error: There is no timer "a" in ~/scheduler/%d/default
exit 1
Cancelled 0 timers
2> error: There is no scheduler in ~/scheduler/%d/default; check --user and --app
exit 3
Scheduler  default of %s, in ~/scheduler/%d/default
Runtime    not running; no timer has been scheduled here (`php-scheduler doctor` finds other schedulers)
exit 3
The scheduler was not running
looking made a scheduler: false
by application: [["a"],[]]
by folder: []
2> error: There is no user "no-such-user"
exit 2
without the extension: 3
error: The scheduler extension is not loaded in %s; run `sudo make install`, or add extension=scheduler to its php.ini
