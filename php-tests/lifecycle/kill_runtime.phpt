--TEST--
After kill -9 of the runtime, every acknowledged timer fires with no further call
--FILE--
<?php

use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
foreach ([1, 0] as $fsync) {
    $runtime = runtime_pid();
    $supervisor = supervisor_pid();
    run_php("
        for (\$i = 0; \$i < 100; \$i++) {
            schedule_in(1, '{$receiver->url("/$fsync")}?' . \$i);
        }
        posix_kill($runtime, 9);", ['scheduler.fsync' => $fsync]);
    wait_for(fn () => count(array_unique(array_column($receiver->requests("/$fsync"), 'uri'))) === 100);
    show("fsync=$fsync", ['new runtime' => runtime_pid() !== $runtime, 'supervisor' => supervisor_pid() === $supervisor]);
}
?>
--EXPECT--
fsync=1: {"new runtime":true,"supervisor":true}
fsync=0: {"new runtime":true,"supervisor":true}
