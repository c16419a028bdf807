--TEST--
Under a root master, the runtime runs as the pool's user and holds none of FPM's descriptors
--SKIPIF--
<?php

require __DIR__ . '/../support/harness.inc';

skip_unless_root();
skip_without_fpm();
?>
--FILE--
<?php

use Support\Receiver;
use Support\Site;

require __DIR__ . '/../support/harness.inc';

function describe(int $runtime, Site $site): void
{
    $targets = fn (int $pid) => array_map(fn (string $link) => @readlink($link), glob("/proc/$pid/fd/*"));
    $fpm = array_merge(...array_map($targets, [$site->masterPid(), ...child_pids($site->masterPid())]));
    $user = posix_getpwnam('www-data');
    foreach (['runtime' => $runtime, 'supervisor' => supervisor_pid($runtime)] as $name => $pid) {
        $status = proc_file($pid, 'status');
        show($name, [
            'uids' => str_contains($status, 'Uid:' . str_repeat("\t$user[uid]", 4)),
            'gids' => str_contains($status, 'Gid:' . str_repeat("\t$user[gid]", 4)),
            'root group' => (bool) preg_match('/^Groups:.*\b0\b/m', $status),
            'shared' => array_values(array_diff(array_intersect($targets($pid), $fpm), [
                '/dev/null',
                false,
                // Every descriptor of this kind has the same name.
                'anon_inode:[eventpoll]',
            ])),
        ]);
    }
}

mkdir(ini_get('scheduler.dir'));
chmod(ini_get('scheduler.dir'), 01733);
$receiver = new Receiver();
$site = new Site(['user' => 'www-data']);
$site->page('/order.php', "schedule_every('100ms', '{$receiver->url()}'); echo schedule_stats()['pid'];");

echo "started by a worker\n";
describe($runtime = (int) $site->get('/order.php'), $site);
$site->kill();
kill_scheduler($runtime);

echo "started by the master\n";
$site->start();
$receiver->wait(count($receiver->requests()) + 3);
describe((int) $site->get('/order.php'), $site);
show('owners', array_unique(array_map(fileowner(...), glob(scheduler_folder('www-data') . '/*'))) === [user_id('www-data')]);
?>
--EXPECT--
started by a worker
runtime: {"uids":true,"gids":true,"root group":false,"shared":[]}
supervisor: {"uids":true,"gids":true,"root group":false,"shared":[]}
started by the master
runtime: {"uids":true,"gids":true,"root group":false,"shared":[]}
supervisor: {"uids":true,"gids":true,"root group":false,"shared":[]}
owners: true
