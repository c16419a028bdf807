<?php

// The phpt suite, with each test's own PHP under valgrind. That is where the calls into PHP's C API are made.

declare(strict_types=1);

require __DIR__ . '/../support/prelude.php';

$folders = getenv('SHORT') ? ['api', 'batch', 'cron', 'fake', 'loop', 'signing', 'times'] : ['.'];
$logs = scratch_folder('valgrind');
$valgrind = "valgrind --quiet --log-file=$logs/%p --child-silent-after-fork=yes --error-markers=BEGIN,END"
    . ' --leak-check=full --show-leak-kinds=definite --read-inline-info=no --num-callers=30'
    . ' --suppressions=' . dirname(__DIR__) . '/support/valgrind.supp';

// Loading other extensions would take most of the time.
foreach (preg_grep('/(ctype|curl|posix|sockets|scheduler)\.ini$/', glob(getenv('SANDBOX') . '/conf.d/*')) as $ini) {
    write_file('conf.d/' . basename($ini), file_get_contents($ini));
}
putenv('PHP_INI_SCAN_DIR=' . scratch('conf.d'));

// Without its own allocator PHP has no memory_limit, which a few tests rely on; whether they pass is `make test`'s job.
putenv("PHPT_WRAPPER=env USE_ZEND_ALLOC=0 ZEND_DONT_UNLOAD_MODULES=1 $valgrind");
exec('scripts/phpt ' . implode(' ', preg_filter('/^/', 'php-tests/', $folders)), $output);
$lines = preg_filter(['/^phpt:/', '/^.*FAIL /'], ['tests under valgrind:', 'does not pass here: '], $output);
echo implode("\n", $lines), "\n";

$ours = $others = [];
foreach (glob("$logs/*") as $log) {
    preg_match_all('/BEGIN\n.*?END\n/s', file_get_contents($log), $reports);
    foreach ($reports[0] as $report) {
        str_contains($report, 'scheduler') ? $ours[] = $report : $others[] = $report;
    }
}
echo 'reports: ', count($ours), ' with our code on the stack, ', count($others), " without\n";
expect(glob("$logs/*") !== [] && $ours === [], "valgrind finds nothing:\n" . implode(array_slice($ours, 0, 5)));
