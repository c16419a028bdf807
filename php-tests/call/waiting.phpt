--TEST--
Jobs that wait for a worker start in order, and one that is cancelled meanwhile never does
--FILE--
<?php

use Scheduler\Call;

require __DIR__ . '/../support/harness.inc';

ini_set('scheduler.bootstrap', write_php('boot.php', <<<'PHP'
    // Only one worker gets through, so that the order of starting is the order of writing.
    flock($lock = fopen('lock', 'c'), LOCK_EX);
    touch('booting');
    while (!file_exists('go')) { usleep(5000); }
    function note(int $number) { file_put_contents('order', "$number\n", FILE_APPEND); }
    PHP));
schedule_batch(function (): void {
    $now = microtime(true);
    foreach (range(1, 40) as $number) {
        schedule_at($now, new Call('note', [$number]), id: "job $number");
    }
});
wait_for(fn () => is_file(scratch('booting')));
schedule_cancel('job 2');
touch(scratch('go'));
show('in order', wait_for_lines(scratch('order'), 39) == [1, ...range(3, 40)]);
?>
--EXPECT--
in order: true
