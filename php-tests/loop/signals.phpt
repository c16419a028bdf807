--TEST--
A sleeping loop does not poll, and runs signal handlers
--EXTENSIONS--
pcntl
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

foreach (['true', 'false'] as $async) {
    $process = start_php("
        pcntl_async_signals($async);
        \$loop = new Scheduler\Loop();
        pcntl_signal(SIGUSR1, fn () => \$loop->in(0, fn () => print('added ')));
        pcntl_signal(SIGTERM, fn () => \$loop->stop());
        \$loop->in('1 hour', 'time');
        \$loop->in(0, fn () => print('ready '));
        \$loop->run();
        pcntl_sigprocmask(SIG_BLOCK, [SIGUSR2], \$blocked);
        echo 'stopped with ', count(\$blocked), ' blocked';");
    $process->waitForOutput('ready');
    wait_for(fn () => proc_status($process->pid, 'State') === 'S');
    $before = proc_status($process->pid, 'voluntary_ctxt_switches');
    usleep(300_000);
    show('wake-ups', proc_status($process->pid, 'voluntary_ctxt_switches') - $before);
    $process->signal(SIGUSR1);
    $process->waitForOutput('added');
    $process->signal(SIGTERM);
    show('ended', [$process->wait(), $process->output()]);
}
?>
--EXPECT--
wake-ups: 0
ended: [0,"ready added stopped with 0 blocked"]
wake-ups: 0
ended: [0,"ready added stopped with 0 blocked"]
