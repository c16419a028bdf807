--TEST--
The test case in the docs passes in PHPUnit
--FILE--
<?php

require __DIR__ . '/../../php-tests/support/harness.inc';

[$example] = Support\Manual::examples('phpunit', 1);
$bootstrap = write_php('sign-up.php', 'function sign_up(int $userId): void {
    schedule_in("2 hours", new Scheduler\Call("App\Mail::welcome", [$userId]));
}');
$test = write_php('SignUpTest.php', $example->code);
$phpunit = new Support\Process([PHP_BINARY, exec('command -v phpunit'), '--do-not-cache-result', '--bootstrap', $bootstrap, $test]);
show('exit code', $phpunit->wait());
echo $phpunit->output();
?>
--EXPECTF--
exit code: 0
%AOK (1 test, 2 assertions)
