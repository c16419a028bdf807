--TEST--
The SQL in the docs makes a timer
--FILE--
<?php

require __DIR__ . '/../../php-tests/support/harness.inc';

use Support\{Database, Host, Manual, Postgres, Receiver};

$database = Database::named();
[$host] = Host::several(1, $database->url());
[$example] = Manual::examples('sql', 1);
[$sql, $forPostgres] = explode('-- PostgreSQL: ', $example->localized((new Receiver())->url(''), scratch()));
$database->connect()->exec($database instanceof Postgres ? str_replace('UNIX_TIMESTAMP() + 3600', $forPostgres, $sql) : $sql);

[$timer] = wait_for(fn () => $host->value('iterator_to_array(schedule_list())'));
show('request', strstr($timer['action']['url'], '/expire'));
show('hours from now', round((strtotime("{$timer['nextAt']['date']} {$timer['nextAt']['timezone']}") - time()) / 3600));
?>
--EXPECT--
request: "/expire?order=7"
hours from now: 1
