--TEST--
A user who is not root is told how to get a folder, and then has a scheduler that runs as that user
--SKIPIF--
<?php
require __DIR__ . '/../support/harness.inc';
skip_unless_root();
$php = new Support\Process([PHP_BINARY, '-v'], user: 'nobody');
$php->wait() === 0 || exit('skip other users cannot run this PHP');
?>
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$code = <<<'PHP'
    try {
        schedule_in(0, new Scheduler\Command(['id', '-un']), id: 'who');
        while ((schedule_history('who')[0] ?? null)?->outcome === null) {
            usleep(5000);
        }
        echo 'ran as ', schedule_history('who')[0]->result;
    } catch (Scheduler\SchedulerException $error) {
        echo $error->getMessage(), "\n";
    }
    PHP;

echo $refusal = run_php($code, user: 'nobody');

echo "-- in a folder of the user's own\n";
echo run_php($code, ['scheduler.dir' => scratch_folder('home') . '/.local/state/php-scheduler'], user: 'nobody');

echo "-- after the command that the message names\n";
exec(explode('`', str_replace('sudo ', '', $refusal))[1]);
echo run_php($code, user: 'nobody');
show('owner', posix_getpwuid(fileowner(scheduler_folder('nobody')))['name']);
show('mode', decoct(fileperms(scheduler_folder('nobody')) & 0777));
?>
--EXPECTF--
Cannot use the scheduler's folder %s/default: Permission denied%s; run `sudo install -d -m 1733 %s/scheduler`, or set scheduler.dir to a folder that nobody can write to
-- in a folder of the user's own
ran as nobody
-- after the command that the message names
ran as nobody
owner: "nobody"
mode: "700"
