<?php

declare(strict_types=1);

namespace Support;

use PDO;

/** Each account has a schema of its own, which costs far less than a database. */
final class Postgres extends Database
{
    public function url(string $account = 'site', ?int $port = null): string
    {
        $port ??= $this->port;
        return "postgres://$account:" . rawurlencode(self::PASSWORD) . "@127.0.0.1:$port/postgres";
    }

    public function connect(string $account = 'site', ?int $port = null): PDO
    {
        $port ??= $this->port;
        return new PDO("pgsql:host=127.0.0.1;port=$port;dbname=postgres", $account, self::PASSWORD);
    }

    public function adminDsn(): string
    {
        return "pgsql:host=$this->folder;port=$this->port;dbname=postgres";
    }

    public function accountStatements(string $account): array
    {
        return ["CREATE USER $account PASSWORD '" . self::PASSWORD . "'", "CREATE SCHEMA AUTHORIZATION $account"];
    }

    protected function installCommand(): array
    {
        return [
            self::program('initdb'), '-D', "$this->folder/data", '-U', 'root', '--no-sync', '--no-locale', '-E', 'UTF8',
            '--auth-local=trust', '--auth-host=scram-sha-256',
        ];
    }

    protected function command(): array
    {
        $tls = ['-l', "--ssl_cert_file=$this->folder/server.pem", "--ssl_key_file=$this->folder/server.key"];
        return [
            self::program('postgres'), '-D', "$this->folder/data", '-k', $this->folder, '-h', '127.0.0.1',
            '-p', (string) $this->port, ...($this->tls ? $tls : []),
        ];
    }

    /** Debian keeps them off the PATH. */
    private static function program(string $name): string
    {
        return (glob("/usr/lib/postgresql/*/bin/$name") ?: [$name])[0];
    }
}
