--TEST--
After an edit or a symlink deploy, the next job runs the new code
--FILE--
<?php

use Scheduler\Call;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

foreach (['1', '2'] as $release) {
    write_php("$release/boot.php", <<<'PHP'
        spl_autoload_register(fn ($class) => require __DIR__ . "/$class.php");
        function daemon() { touch('../begun'); while (schedule_heartbeat()) { usleep(10000); } return 'wound up'; }
        function edits_itself() { $seen = require 'value.php'; file_put_contents('value.php', '<?php return 2;'); return $seen; }
        PHP);
    write_php("$release/Job.php", "class Job { static function run() { return 'release $release'; } }");
}
symlink('1', scratch('current'));
ini_set('scheduler.bootstrap', scratch('current/boot.php'));
show_run('first', run_once(new Call('Job::run')));

// In place, with the same size and modification time.
$file = scratch('1/Job.php');
foreach (['edition A', 'edition B'] as $text) {
    $time = filemtime($file);
    file_put_contents($file, "<?php class Job { static function run() { return '$text'; } }");
    touch($file, $time);
    show_run('edited', run_once(new Call('Job::run')));
}

symlink('2', scratch('next'));
rename(scratch('next'), scratch('current'));
show_run('deployed', run_once(new Call('Job::run')));

$pid = fn () => run_once(new Call('getmypid'))->result;
$worker = $pid();
show('kept while nothing changes', $pid() === $worker);
write_php('2/value.php', 'return 1;');
run_once(new Call('edits_itself'));
show('replaced after an edit during the job that loaded the file', $pid() !== $worker);

$id = schedule_in(0, new Call('daemon'));
wait_for(fn () => is_file(scratch('begun')));
touch(scratch('2/boot.php'));
show_run('daemon', wait_for_runs($id)[0]);
?>
--EXPECT--
first: succeeded - "release 1"
edited: succeeded - "edition A"
edited: succeeded - "edition B"
deployed: succeeded - "release 2"
kept while nothing changes: true
replaced after an edit during the job that loaded the file: true
daemon: succeeded - "wound up"
