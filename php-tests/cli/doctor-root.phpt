--TEST--
doctor finds other users' schedulers, a full disk, and a container with no volume
--SKIPIF--
<?php

require __DIR__ . '/cli.inc';

skip_without_namespaces();
?>
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/cli.inc';

/** Runs doctor after a shell command, whose mounts end with it. */
function doctor(string $pattern, string $mounts = 'true', string ...$options): void
{
    $doctor = new Support\Process(['unshare', '--mount', 'sh', '-c', "$mounts && \"\$@\"", 'sh', ...cli_program(), 'doctor', ...$options]);
    $doctor->wait();
    preg_match("/^.*$pattern.*\n.*\n/m", str_replace(scratch(), '~', $doctor->output()), $found);
    echo $found[0] ?? $doctor->output();
}

cli('--user', 'nobody', 'in', '1h', closed_url());
doctor('root has no');
cli('--user', 'daemon', 'in', '1h', closed_url());
$daemon = new Support\Process([...cli_program(), 'doctor'], user: 'daemon');
$daemon->wait();
echo implode("\n", preg_grep('/nobody/', explode("\n", $daemon->output()))), "\n";

mkdir(scratch('small'));
doctor('disk has', 'mount -t tmpfs -o size=8m none small', '--dir', 'small');
$layers = 'mount -t tmpfs none small && cd small && mkdir l u w m && mount -t overlay -o lowerdir=l,upperdir=u,workdir=w none m';
doctor('container', $layers, '--dir', 'm');
?>
--EXPECTF--
problem  root has no scheduler in ~/scheduler, but there is one for nobody; pass --user=nobody to use it, or --user=root to make one for root
         Fix: run doctor again with --user
warning  The user nobody has a scheduler too, whose timers are apart from those of daemon
         Fix: if your site runs as nobody, use `sudo php-scheduler --user nobody`
problem  The folder's disk has 8.00 MiB free
         Fix: free some space, or lower scheduler.history_size; on a full disk no timer starts
problem  ~/small/m/%d/default is on a container's own file system, so replacing the container loses every timer
         Fix: mount a volume at scheduler.dir, and move the timers with `export` and `import`
