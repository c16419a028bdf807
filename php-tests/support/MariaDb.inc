<?php

declare(strict_types=1);

namespace Support;

use PDO;

class MariaDb extends Database
{
    public function url(string $account = 'site', ?int $port = null): string
    {
        $port ??= $this->port;
        return "mysql://$account:" . rawurlencode(self::PASSWORD) . "@127.0.0.1:$port/$account";
    }

    public function connect(string $account = 'site', ?int $port = null): PDO
    {
        $port ??= $this->port;
        $dsn = "mysql:host=127.0.0.1;port=$port;dbname=$account;charset=utf8mb4";
        return new PDO($dsn, $account, self::PASSWORD, [PDO::ATTR_EMULATE_PREPARES => false]);
    }

    public function adminDsn(): string
    {
        return "mysql:unix_socket=$this->folder/socket";
    }

    public function accountStatements(string $account): array
    {
        return [
            // A collation that takes many different ids for the same.
            "CREATE DATABASE $account CHARACTER SET latin1 COLLATE latin1_swedish_ci",
            "CREATE USER $account IDENTIFIED BY '" . self::PASSWORD . "'",
            "GRANT SELECT, INSERT, UPDATE, DELETE, CREATE ON $account.* TO $account",
        ];
    }

    protected function installCommand(): array
    {
        $root = '--auth-root-authentication-method=normal';
        return ['mariadb-install-db', ...$this->options(), $root, '--skip-test-db'];
    }

    protected function command(): array
    {
        $tls = $this->tls ? ["--ssl-cert=$this->folder/server.pem", "--ssl-key=$this->folder/server.key"] : [];
        return [
            'mariadbd', ...$this->options(), "--socket=$this->folder/socket", '--bind-address=127.0.0.1',
            "--port=$this->port", '--skip-name-resolve', ...$tls,
        ];
    }

    /** @return list<string> */
    protected function options(): array
    {
        return ['--no-defaults', "--datadir=$this->folder/data", "--tmpdir=$this->folder"];
    }
}
