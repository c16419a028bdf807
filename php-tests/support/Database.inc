<?php

declare(strict_types=1);

namespace Support;

use PDO;
use PDOException;
use RuntimeException;

/** A real database server on loopback, with its files in the scratch folder and one empty database. */
abstract class Database
{
    /** It has characters that a URL must encode. */
    public const PASSWORD = 'pa55@w/rd';

    public readonly int $port;
    public readonly string $folder;
    private Process $process;

    /**
     * @param bool $tls offer TLS, with the certificate of Nginx::authority()
     * @param list<string> $env NAME=value, added to the server's
     */
    final public function __construct(protected readonly bool $tls = false, private readonly array $env = [])
    {
        $this->port = free_port();
        $this->folder = scratch_folder('database');
        if ($tls) {
            foreach (['server.pem', 'server.key'] as $name) {
                copy(dirname(Nginx::authority()) . "/$name", "$this->folder/$name");
                chmod("$this->folder/$name", 0600);
                chown("$this->folder/$name", user_id($this->user()));
            }
        }
        $install = new Process($this->installCommand(), [], $this->user());
        $install->wait(150.0) === 0 || throw new RuntimeException($install->output());
        $this->start();
        $this->addAccount('site');
    }

    /**
     * @param string|null $name mariadb, mysql or postgres; by default, the variable SCHEDULER_SERVER
     * @param list<string> $env
     */
    public static function named(?string $name = null, bool $tls = false, array $env = []): self
    {
        return match ($name ?? getenv('SCHEDULER_SERVER')) {
            'mariadb' => new MariaDb($tls, $env),
            'mysql' => new MySql($tls, $env),
            'postgres' => new Postgres($tls, $env),
            default => throw new RuntimeException('Set SCHEDULER_SERVER to mariadb, mysql or postgres'),
        };
    }

    /** For scheduler.database. */
    abstract public function url(string $account = 'site', ?int $port = null): string;

    /** A connection such as the application has. */
    abstract public function connect(string $account = 'site', ?int $port = null): PDO;

    /** For a connection with every right, as the user `root` with no password. */
    abstract public function adminDsn(): string;

    /** @return list<string> the statements that make a user with tables of its own */
    abstract public function accountStatements(string $account): array;

    public function admin(): PDO
    {
        return new PDO($this->adminDsn(), 'root');
    }

    public function addAccount(string $account): void
    {
        array_map($this->admin()->exec(...), $this->accountStatements($account));
    }

    /** Also after stop() or kill(). */
    public function start(): void
    {
        $this->process = new Process(['env', ...$this->env, ...$this->command()], [], $this->user());
        wait_for(function (): ?PDO {
            try {
                return @$this->admin();
            } catch (PDOException) {
                return $this->process->isRunning() ? null : throw new RuntimeException($this->process->output());
            }
        }, 'the database', 120.0);
        at_exit($this->kill(...));
    }

    /** Without waiting for clients to leave. */
    public function stop(): void
    {
        $this->process->signal($this instanceof Postgres ? SIGINT : SIGTERM);
        $this->process->wait();
    }

    public function kill(): void
    {
        $this->process->kill();
    }

    /** @return list<string> */
    abstract protected function installCommand(): array;

    /** @return list<string> */
    abstract protected function command(): array;

    /** The servers refuse to run as root. */
    private function user(): ?string
    {
        return posix_geteuid() === 0 ? 'nobody' : null;
    }
}
