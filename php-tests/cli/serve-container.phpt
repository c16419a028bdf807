--TEST--
serve as a container's first process reaps orphans, and runs another user's scheduler
--SKIPIF--
<?php

require __DIR__ . '/cli.inc';

skip_without_namespaces();
?>
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/cli.inc';

$container = new Support\Process(['unshare', '--pid', '--kill-child', '--mount-proc', ...cli_program(), '--user', 'nobody', 'serve']);
$container->waitForOutput('Serving');
[$serve] = child_pids($container->pid);

// The job waits until the orphan has left its process group, which ends with it.
$orphan = 'id -un; setsid -f sh -c "echo; exec sleep 600 >/dev/null 2>&1" | read -r line';
cli('--user', 'nobody', 'in', '0', '--id', 'job', '--cwd', '/', '--', 'sh', '-c', $orphan);
show('runs as', wait_for(fn () => cli_json('--user', 'nobody', 'history', 'job'))[0]['result']);
$sleep = wait_for(fn () => current(array_filter(child_pids($serve), fn ($pid) => proc_status($pid, 'Name') === 'sleep')));
posix_kill($sleep, SIGKILL);
wait_for(fn () => !file_exists("/proc/$sleep"), 'the orphan to be reaped');

show_cli('list');
$other = new Support\Process([...cli_program(), '--user', 'root', 'list'], user: 'nobody');
show('as another user', [$other->wait(), $other->output()]);

posix_kill($serve, SIGTERM);
show('after SIGTERM', [$container->wait(), str_contains($container->output(), 'Ended on request')]);
?>
--EXPECT--
runs as: "nobody\n"
2> error: root has no scheduler in ~/scheduler, but there is one for nobody; pass --user=nobody to use it, or --user=root to make one for root
exit 3
as another user: [2,"error: Only root can use the scheduler of root; run this with sudo\n"]
after SIGTERM: [0,true]
