<?php

declare(strict_types=1);

namespace Bench;

use Closure;
use PDO;

/** The same table of tasks, on a server that is running already. */
final class SharedTable extends MariaDbTable
{
    private const CREATE_IN_POSTGRES = 'CREATE TABLE tasks (id SERIAL PRIMARY KEY, due FLOAT, url TEXT);'
        . 'CREATE INDEX ON tasks (due)';

    /** @var Closure(): PDO connects to an empty database */
    public static Closure $connect;

    public static function name(): string
    {
        return 'task table';
    }

    public function start(): void
    {
        $client = $this->client();
        $isMysql = $client->getAttribute(PDO::ATTR_DRIVER_NAME) === 'mysql';
        $client->exec($isMysql ? self::CREATE : self::CREATE_IN_POSTGRES);
    }

    protected function client(): PDO
    {
        return (self::$connect)();
    }
}
