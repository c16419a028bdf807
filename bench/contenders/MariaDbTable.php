<?php

declare(strict_types=1);

namespace Bench;

use Closure;
use PDO;
use PDOStatement;
use RuntimeException;
use Support\Process;

/** A table of tasks in MariaDB, polled by a worker. */
class MariaDbTable extends Peer
{
    protected const CREATE = 'CREATE TABLE tasks (id INT AUTO_INCREMENT PRIMARY KEY, due DOUBLE, url TEXT, KEY (due))';
    private const INSERT = 'INSERT INTO tasks (due, url) VALUES (?, ?)';

    public static function name(): string
    {
        return 'MariaDB';
    }

    public function start(): void
    {
        if (is_dir("$this->folder/data")) {
            parent::start();
            return;
        }
        $install = new Process(['mariadb-install-db', ...$this->options()]);
        $install->wait() === 0 || throw new RuntimeException($install->output());
        parent::start();
        $this->client()->exec(self::CREATE);
    }

    public function connect(): Closure
    {
        $insert = self::prepare($this->client(), self::INSERT);
        return static fn (float $due, string $url) => $insert->execute([$due, $url]);
    }

    public function load(iterable $timers): void
    {
        [$client, $inserts] = [$this->client(), []];
        foreach (self::chunks($timers, 1000) as $chunk) {
            $insert = $inserts[count($chunk)]
                ??= self::prepare($client, self::INSERT . str_repeat(', (?, ?)', count($chunk) - 1));
            $insert->execute(array_merge(...$chunk));
        }
    }

    protected function command(): array
    {
        return [
            'mariadbd', ...$this->options(), "--socket={$this->socket()}", '--skip-networking', '--skip-grant-tables',
            '--innodb-flush-log-at-trx-commit=' . ($this->durable ? 1 : 2),
        ];
    }

    protected function greet(): void
    {
        $this->client();
    }

    protected function work(float $poll): never
    {
        $client = $this->client();
        $select = self::prepare($client, 'SELECT id, url FROM tasks WHERE due <= ? ORDER BY due LIMIT 500');
        while (true) {
            $select->execute([microtime(true)]);
            /** @var array<int, string> $due */
            $due = $select->fetchAll(PDO::FETCH_KEY_PAIR);
            if ($due === []) {
                sleep_until(microtime(true) + $poll);
                continue;
            }
            $this->fetch($due);
            $client->exec('DELETE FROM tasks WHERE id IN (' . implode(',', array_keys($due)) . ')');
        }
    }

    /** @return list<string> */
    private function options(): array
    {
        return ['--no-defaults', "--datadir=$this->folder/data", ...(posix_geteuid() === 0 ? ['--user=root'] : [])];
    }

    private static function prepare(PDO $client, string $sql): PDOStatement
    {
        return $client->prepare($sql) ?: throw new RuntimeException("Cannot prepare $sql");
    }

    protected function client(): PDO
    {
        $options = [PDO::ATTR_EMULATE_PREPARES => false];
        return new PDO("mysql:unix_socket={$this->socket()};dbname=test", 'root', '', $options);
    }
}
