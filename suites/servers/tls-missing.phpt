--TEST--
A server without TLS is refused when the URL asks for it
--SKIPIF--
<?php getenv('SCHEDULER_SERVER') === 'mysql' && exit('skip MySQL always offers TLS'); ?>
--FILE--
<?php

require __DIR__ . '/../../php-tests/support/harness.inc';

$database = Support\Database::named();
show_error(fn () => (new Support\Host($database->url() . '?sslmode=require'))->pid());
?>
--EXPECTF--
RuntimeException: %s cannot be used (server does not support TLS)%s
