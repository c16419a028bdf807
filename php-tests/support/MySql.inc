<?php

declare(strict_types=1);

namespace Support;

use RuntimeException;

/** Oracle's server, which Debian does not have: the variable MYSQLD names its program. It always offers TLS. */
final class MySql extends MariaDb
{
    protected function installCommand(): array
    {
        return [self::program(), ...$this->options(), '--initialize-insecure'];
    }

    protected function command(): array
    {
        return [self::program(), ...array_slice(parent::command(), 1), '--mysqlx=OFF'];
    }

    private static function program(): string
    {
        return getenv('MYSQLD') ?: throw new RuntimeException('Set MYSQLD to the path of mysqld');
    }
}
