--TEST--
A command's exit code and output are recorded, and its arguments meet no shell
--FILE--
<?php

use Scheduler\Command;
use Scheduler\State;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

show_run('arguments', run_once(new Command(['printf', '[%s]', 'a b', '$HOME; *', ''])));
show_run('both streams', run_once(new Command(['sh', '-c', 'printf out; printf err >&2'])));
show_run('no input', run_once(new Command(['cat'])));
show_run('cwd and env', run_once(new Command(['sh', '-c', 'echo "$PWD $A"'], dirname(write_file('here/file', '')), ['A' => 'é'])));
show_run('signal', run_once(new Command(['sh', '-c', 'kill -9 $$'])));
show_run('no program', run_once(new Command(['no-such-program'])));
show_run('a whole line', run_once(new Command(['ls -l'])));
chmod($script = write_file('dos.sh', "#!/bin/sh\r\ntrue\r\n"), 0755);
show_run('CRLF', run_once(new Command([$script])));

$gone = new Command(['true'], scratch_folder('gone'));
rmdir($gone->cwd);
show_run('no folder', run_once($gone));

schedule_in(0, new Command(['sh', '-c', 'echo sorry; exit 3']), id: 'once');
$timer = wait_for_state('once', State::Failed);
show_run('code', $timer->lastRun);
show('one attempt, with its output', [$timer->failures, $timer->lastRun->result]);
?>
--EXPECTF--
arguments: succeeded 0 [a b][$HOME; *][]
both streams: succeeded 0 outerr
no input: succeeded 0
cwd and env: succeeded 0 here é
signal: failed - The command was killed by signal 9
no program: failed - Could not start no-such-program: No such file or directory (os error 2)
a whole line: failed - Could not start ls -l: No such file or directory (os error 2); there is no shell, so give the program and each argument as a string of its own
CRLF: failed - Could not start dos.sh: No such file or directory (os error 2); its #! line ends in CRLF, so save it with Unix line endings
no folder: failed - Could not start true: cannot enter the folder gone-%s
code: failed 3 The command exited with code 3
one attempt, with its output: [1,"sorry\n"]
