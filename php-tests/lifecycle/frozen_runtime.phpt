--TEST--
A call to a runtime that hangs gives up, and names the timer whose fate is unknown
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$runtime = runtime_pid();
posix_kill($runtime, SIGSTOP);
at_exit(fn () => posix_kill($runtime, SIGCONT));
wait_for(fn () => proc_status($runtime, 'State') === 'T');
show_error(fn () => schedule_in('1 hour', 'http://127.0.0.1:' . free_port(), 'in-doubt'));

posix_kill($runtime, SIGCONT);
show('answers again', runtime_pid() === $runtime);
?>
--EXPECTF--
Scheduler\SchedulerException: %sdid not answer within 10 seconds%sin-doubt%s
answers again: true
