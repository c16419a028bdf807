--TEST--
A runtime that keeps crashing is started again after ever longer pauses
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

schedule_in(3600, 'http://127.0.0.1:1/');
[$runtime, $supervisor] = [runtime_pid(), supervisor_pid()];
foreach ([0, 0.025, 0.05, 0.1, 0.2, 0.4] as $pause) {
    $killed = microtime(true);
    kill_hard($runtime);
    $runtime = wait_for(fn () => current(array_diff(child_pids($supervisor), [$runtime])), 'the next runtime');
    show("at least $pause s", microtime(true) - $killed >= $pause);
}
show('timers', schedule_stats()['waiting']);
?>
--EXPECT--
at least 0 s: true
at least 0.025 s: true
at least 0.05 s: true
at least 0.1 s: true
at least 0.2 s: true
at least 0.4 s: true
timers: 1
