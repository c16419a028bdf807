--TEST--
With FPM as process 1 of a container, timers in the volume outlive a kill, and pass to a container beside it
--FILE--
<?php

require __DIR__ . '/machine.inc';

use Support\Process;

sh('dpkg --install ' . deb('older'));
// The volume is made as the Dockerfile makes it.
preg_match('/install -d .*/', file_get_contents(__DIR__ . '/../../Dockerfile'), $makeVolume);
sh('rmdir ' . STATE . "; $makeVolume[0]");

/** @return array{string, int} its site, and FPM's pid as seen from outside */
function start_container(?int $uid = null): array
{
    $folder = scratch_folder('container');
    write_file("$folder/fpm.conf", "[global]\nerror_log = $folder/log\n[www]\nuser = www-data\nlisten = $folder/socket\n"
        . "pm = static\npm.max_children = 2\n");
    $become = $uid === null ? '' : "setpriv --reuid=$uid --regid=$uid --clear-groups";
    $container = new Process([
        'unshare', '--pid', '--mount-proc', '--kill-child',
        ...shell("exec $become php-fpm" . PHP . " --nodaemonize -y $folder/fpm.conf"),
    ]);
    at_exit($container->kill(...));
    wait_for(static fn () => preg_grep('/ready to handle/', lines("$folder/log")), 'php-fpm');
    $nginx = new Support\Nginx("root /var/www/html; location / { include /etc/nginx/fastcgi.conf; fastcgi_pass unix:$folder/socket; }");
    return [$nginx->url(), child_pids($container->pid)[0]];
}

$receiver = new Support\Receiver();
$ticks = static fn (string $path) => count($receiver->wait(count($receiver->requests($path)) + 3, $path)) >= 3;

[$site, $fpm] = start_container();
show("FPM's pid", evaluate($site, 'posix_getppid()'));
$receiver->hang('/slow');
evaluate($site, "[schedule_every('50ms', '{$receiver->url('/tick')}'), schedule_in(0, '{$receiver->url('/slow')}', id: 'slow')]");
$receiver->first('/slow');

echo "-- killed, and started again with no request\n";
kill_hard($fpm);
$receiver->answer('/slow');
[$site, $fpm] = start_container();
show('ticks', $ticks('/tick'));
$receiver->wait(2, '/slow');
wait_for(static fn () => evaluate($site, 'schedule_get("slow")') === null, 'the repeated run');
show('the run that was cut short', evaluate($site, 'array_column(array_reverse(schedule_history("slow")), "outcome")'));

echo "-- a second container on the volume, and then `docker stop` for the first\n";
[$nextSite] = start_container();
show('it sees the timer', evaluate($nextSite, 'iterator_count(schedule_list())'));
posix_kill($fpm, SIGQUIT);
wait_for_exit($fpm);
show('ticks', $ticks('/tick'));

echo "-- with --user, and a uid that has no account\n";
[$site, $fpm] = start_container(54321);
evaluate($site, "schedule_every('50ms', '{$receiver->url('/own')}')");
kill_hard($fpm);
start_container(54321);
show('ticks', $ticks('/own'));
?>
--EXPECT--
FPM's pid: 1
-- killed, and started again with no request
ticks: true
the run that was cut short: ["interrupted","succeeded"]
-- a second container on the volume, and then `docker stop` for the first
it sees the timer: 1
ticks: true
-- with --user, and a uid that has no account
ticks: true
