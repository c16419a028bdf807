<?php

// The phpt suite under valgrind: each test's own PHP, where the calls into PHP's C API are made, and for some tests the
// runtime and its workers too.

declare(strict_types=1);

require __DIR__ . '/../support/prelude.php';

// Loading other extensions would take most of the time.
foreach (preg_grep('/(ctype|curl|posix|sockets|scheduler)\.ini$/', glob(getenv('SANDBOX') . '/conf.d/*')) as $ini) {
    write_file('conf.d/' . basename($ini), file_get_contents($ini));
}
putenv('PHP_INI_SCAN_DIR=' . scratch('conf.d'));

$check = static function (string $title, array $tests, string $options): void {
    $logs = scratch_folder('valgrind');
    $valgrind = "valgrind --log-file=$logs/%p $options --error-markers=BEGIN,END"
        . ' --read-inline-info=no --num-callers=30'
        . ' --suppressions=' . dirname(__DIR__) . '/support/valgrind.supp';
    // Without its own allocator PHP has no memory_limit, which a few tests need. Passing is `make test`'s concern.
    putenv("PHPT_WRAPPER=env USE_ZEND_ALLOC=0 ZEND_DONT_UNLOAD_MODULES=1 $valgrind");
    exec('scripts/phpt ' . implode(' ', preg_filter('/^/', 'php-tests/', $tests)), $output);
    $lines = preg_filter(['/^phpt:/', '/^.*FAIL /'], ["$title:", 'does not pass here: '], $output);
    echo implode("\n", $lines), "\n";

    [$ours, $others] = [[], 0];
    foreach (glob("$logs/*") as $log) {
        preg_match_all('/BEGIN\n.*?END\n/s', $text = file_get_contents($log), $reports);
        $process = preg_match('/Command: .*?(\S+\.php|-v)\b/', $text, $match) ? $match[1] : $log;
        foreach ($reports[0] as $report) {
            str_contains($report, 'scheduler') ? $ours[] = "$process\n$report" : $others++;
        }
    }
    echo 'reports: ', count($ours), " with our code on the stack, $others without\n";
    expect(glob("$logs/*") !== [] && $ours === [], "valgrind finds nothing:\n" . implode(array_slice($ours, 0, 5)));
};

$folders = getenv('SHORT') ? ['api', 'batch', 'cron', 'fake', 'loop', 'signing', 'times'] : ['.'];
$check('tests under valgrind', $folders, '--child-silent-after-fork=yes --leak-check=full --show-leak-kinds=definite');

// None uses TLS: valgrind loses track of what ring's assembly code has written. The runtime's leaks are the soak's
// concern, since each child that it forks seems to have lost what the other threads held.
$tests = ['call/values', 'command/outcome', 'http/requests', 'lifecycle/interrupted', 'batch/sync', 'timers/cancel'];
$check(
    'with the runtime under it too',
    preg_filter('/$/', '.phpt', array_slice($tests, 0, amount(short: 1, full: count($tests)))),
    '--trace-children=yes --trace-children-skip=*nginx,*/sh,*/sleep --trace-children-skip-by-arg=*Receiver*',
);
