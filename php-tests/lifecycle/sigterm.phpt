--TEST--
On SIGTERM a run in progress finishes, and then both processes end
--FILE--
<?php

use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
$receiver->hang('/');
schedule_in('1 hour', $receiver->url(), 'kept');

foreach (['runtime' => runtime_pid(...), 'supervisor' => supervisor_pid(...)] as $name => $target) {
    $receiver->hang("/$name");
    schedule_in(0, $receiver->url("/$name"), $name);
    $receiver->first("/$name");
    $pids = [runtime_pid(), supervisor_pid()];
    posix_kill($target(), SIGTERM);
    $receiver->answer("/$name", delay: 0.5);
    wait_for_exit(...$pids);
    show($name, ['left' => scheduler_pids(), 'runs' => outcomes($name)]);
}
show('stored', timer_ids());
?>
--EXPECT--
runtime: {"left":[],"runs":["succeeded"]}
supervisor: {"left":[],"runs":["succeeded"]}
stored: ["kept"]
