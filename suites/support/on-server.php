<?php

// on-server.php TESTS...: runs phpt tests with scheduler.database on the server that SCHEDULER_SERVER names.

declare(strict_types=1);

require __DIR__ . '/../../php-tests/support/harness.inc';

putenv('SCHEDULER_SCRATCH=' . scratch_folder('behaviour'));
$database = Support\Database::named();

// scripts/phpt runs this before each test, which so gets an account and tables of its own.
$recipe = var_export([$database->adminDsn(), $database->accountStatements('NAME'), $database->url('NAME')], true);
$prepare = write_php('prepare.php', <<<PHP
    [\$dsn, \$statements, \$url] = $recipe;
    \$name = 'test' . bin2hex(random_bytes(6));
    array_map((new PDO(\$dsn, 'root'))->exec(...), str_replace('NAME', \$name, \$statements));
    echo str_replace('NAME', \$name, \$url);
    PHP);
$ini = dirname(write_file('conf.d/database.ini', 'scheduler.database="${SCHEDULER_DATABASE}"'));
putenv('PHP_INI_SCAN_DIR=' . getenv('PHP_INI_SCAN_DIR') . ":$ini");
putenv("NEW_DATABASE=php $prepare");
passthru('scripts/phpt ' . implode(' ', array_map('escapeshellarg', array_slice($argv, 1))), $status);
exit($status);
