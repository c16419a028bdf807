--TEST--
sslmode says whether the connection is encrypted, and what is checked
--FILE--
<?php

require __DIR__ . '/../../php-tests/support/harness.inc';

use Support\{Database, Host, Nginx, Relay};

$database = Database::named(tls: true);
$authority = Nginx::authority();
$try = function (string $label, string $options, string $host = '127.0.0.1') use ($database): void {
    $relay = new Relay($database->port, records: true, ip: $host);
    try {
        $client = new Host(str_replace('127.0.0.1', $host, $database->url(port: $relay->port)) . "?$options");
        $client->value('[schedule_stats(), schedule_shutdown()]');
        echo "$label: ", str_contains($relay->sent(), 'scheduler_apps') ? 'plain' : 'encrypted', "\n";
    } catch (RuntimeException $error) {
        echo "$label: ", strstr($error->getMessage(), 'cannot be used') ?: $error->getMessage(), "\n";
    }
};
$try('by default', '');
$try('disable', 'sslmode=disable');
$try('require', 'ssl-mode=REQUIRED');
$try('our authority', "sslrootcert=$authority");
$try("the system's authorities", 'sslmode=verify-full');
$try('another name', "sslrootcert=$authority", '127.0.0.2');
$try('another name, verify-ca', "sslmode=verify-ca&sslrootcert=$authority", '127.0.0.2');
$try('no such file', 'sslrootcert=/nonexistent.pem');

$socket = $database instanceof Support\Postgres ? $database->folder : "$database->folder/socket";
show('over a socket', (new Host($database->url() . "?socket=$socket"))->value('schedule_stats()["waiting"]'));
?>
--EXPECTF--
by default: encrypted
disable: plain
require: encrypted
our authority: encrypted
the system's authorities: cannot be used (invalid peer certificate: UnknownIssuer)%s
another name: cannot be used (invalid peer certificate: certificate not valid for name%s
another name, verify-ca: encrypted
no such file: cannot be used (the sslrootcert /nonexistent.pem cannot be read%s
over a socket: 0
