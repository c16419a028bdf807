--TEST--
The command lines in the docs work in a shell, and so does their export file
--FILE--
<?php

use Support\Manual;
use Support\Process;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../cli/cli.inc';

function program(string $name, string $script): void
{
    chmod(write_file("bin/$name", "#!/bin/sh\n$script\n"), 0755);
}

function shell(string $line, string $root): Process
{
    $line = str_replace('www-data', posix_getpwuid(posix_geteuid())['name'], $line);
    return new Process(['bash', '-eo', 'pipefail', '-c', $line], ['SCHEDULER_SCRATCH' => $root]);
}

chmod(write_file('bin/php-scheduler', file_get_contents(Manual::root() . '/bin/php-scheduler')), 0755);
program('sudo', 'exec "$@"');
program('ssh', 'shift; SCHEDULER_SCRATCH="$SCHEDULER_SCRATCH/new-host" exec "$@"');
program('crontab', 'echo "30 4 * * * true"');
array_map(fn (string $name) => program($name, 'true'), ['vacuumdb', '../backup.sh']);
write_php('app.php', '');
putenv('PATH=' . scratch('bin') . ':' . getenv('PATH'));
$receiver = new Support\Receiver();

foreach (Manual::examples('shell') as $example) {
    echo "== {$example->title()}\n";
    $root = scratch_folder('host');
    mkdir("$root/var/backups", recursive: true);
    foreach (['scheduler', 'var/lib/php-scheduler'] as $dir) {
        shell("php-scheduler --dir $root/$dir in 1d {$receiver->url()} --id ID", $root)->wait();
    }
    $code = $example->localized($receiver->url(''), $root);
    // A fenced block is one script, and an indented one a list of commands.
    foreach ($example->language === 'sh' ? [$code] : preg_grep('/^[^#]/', explode("\n", $code)) as $line) {
        $process = shell(preg_replace('/^(\* ){5}/', '', $line), $root);
        // The doctor's verdict depends on the machine.
        $worked = $process->wait() <= (int) str_contains($line, ' doctor');
        echo $worked ? "works\n" : "$line\n{$process->output()}";
    }
}

[$export] = Manual::examples('export', 1);
echo "== {$export->title()}\n";
show_cli('--app', 'imported', '--no-autostart', 'import', write_file('example.jsonl', $export->localized($receiver->url(''), scratch())));

[$unit] = Manual::examples('unit', 1);
echo "== {$unit->title()}\n";
preg_match('~^ExecStart=\S*/(.+)~m', $unit->code, $command);
$service = shell("exec $command[1]", $root = scratch_folder('host'));
shell("php-scheduler --no-autostart in 0 {$receiver->url('/served')}", $root)->wait();
$receiver->first('/served');
$service->signal(SIGTERM);
show('exit code', $service->wait());

[$session] = Manual::examples('session', 1);
echo "== {$session->title()}\n";
$receiver->hang('/backup');
schedule_in(0, $receiver->url('/backup'), 'backup', lock: 'db');
$receiver->first('/backup');
schedule_in(0, new Scheduler\Command(['vacuumdb', 'shop']), 'vacuum', lock: 'db');
[$line, $shown] = explode("\n", $session->code, 2);
$process = shell(substr($line, strlen('$ ')), scratch());
$process->wait();
$timeless = fn (string $text) => preg_replace('/for \d[\w ]*\./', 'for a while.', $text);
echo str_starts_with($timeless($process->output()), $timeless(strstr($shown, '...', true))) ? "as shown\n" : $process->output();
?>
--EXPECT--
== docs/cli.md, Creating timers
works
works
works
== docs/cli.md, Importing a crontab
works
== docs/deploying.md, Hosts with no resident process
works
== docs/deploying.md, Backups
works
works
== docs/export.md, Export and import
works
works
works
== docs/export.md, Export and import
works
works
works
== docs/scaling.md, Moving a site over
works
== docs/troubleshooting.md, Why did my job not run?
works
works
works
== docs/export.md, The format
Imported 2 timers and the settings of 1 group
== docs/cli.md, Running as a service
exit code: 0
== docs/cli.md, The command line
as shown
