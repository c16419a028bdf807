<?php

// A runtime that is frozen, loses its socket or has no descriptors left, and a caller that has none.

declare(strict_types=1);

use Torture\Campaign;

require __DIR__ . '/../support/prelude.php';

$said = run_php('
    posix_setrlimit(POSIX_RLIMIT_NOFILE, 64, 64);
    for ($files = []; $file = @fopen("/dev/null", "r");) {
        $files[] = $file;
    }
    // With each one more, the start of a runtime gets a step further.
    for ($refusals = 0; array_pop($files); $refusals++) {
        try {
            exit(schedule_cancel("none") || $refusals === 0 ? "it was not short" : "works");
        } catch (Scheduler\SchedulerException $error) {
            str_contains($error->getMessage(), "Too many open files") || print $error->getMessage() . "\n";
        }
    }');
expect($said === 'works', "a caller without descriptors is told so: $said");
schedule_shutdown();

$campaign = new Campaign();
$runtime = runtime_pid();
$limit = trim(shell_exec("prlimit --pid $runtime --nofile --output SOFT --noheadings"));
for ($rounds = 0; $rounds < amount(short: 1, full: 5); $rounds++) {
    posix_kill($runtime, SIGSTOP);
    try {
        $campaign->awaitProgress('unknown', 1);
    } finally {
        posix_kill($runtime, SIGCONT);
    }
    $campaign->awaitProgress();

    unlink(scheduler_folder() . '/socket');
    expect(run_php('echo schedule_stats()["pid"];') === "$runtime", 'the socket is made again');

    $campaign->fault('worker', static function () use ($campaign, $runtime, $limit): void {
        run('prlimit', "--pid=$runtime", '--nofile=3:');
        $newcomer = start_php('echo schedule_stats()["pid"];');
        $campaign->awaitProgress(calls: 300);
        expect($newcomer->isRunning(), "a new caller waits while there are no descriptors: {$newcomer->output()}");
        run('prlimit', "--pid=$runtime", "--nofile=$limit:");
        expect($newcomer->wait() === 0 && $newcomer->output() === "$runtime", 'it is then served');
    });
}
expect(runtime_pid() === $runtime, 'the runtime went on throughout');
$campaign->check("$rounds rounds of a freeze, a deleted socket and no descriptors");
