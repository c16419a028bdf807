<?php

declare(strict_types=1);

namespace Bench;

use Closure;
use Generator;
use PDO;
use Support\Database;
use Support\Host;
use Support\Relay;

/** A database server, reached over loopback with or without a delay. */
final class Setup
{
    private string $account = 'site';

    private function __construct(public readonly Database $database, private readonly int $port)
    {
    }

    /**
     * SERVERS chooses among mariadb, postgres and mysql; DELAYS gives the milliseconds added to a round trip.
     *
     * @return Generator<string, self> by title
     */
    public static function each(): Generator
    {
        foreach (explode(' ', getenv('SERVERS') ?: 'mariadb postgres') as $name) {
            $database = Database::named($name);
            $delays = getenv('DELAYS');
            foreach (explode(' ', $delays === false ? '0 1' : $delays) as $delay) {
                $port = $delay === '0' ? $database->port : (new Relay($database->port, (float) $delay / 1e3))->port;
                yield "$name, $delay ms added to a round trip" => new self($database, $port);
            }
            $database->kill();
        }
    }

    /**
     * @param Closure(Scheduler): array<string, float|int> $measure
     * @return Closure(): array<string, float|int> a case for medians(), on empty tables in every round
     */
    public function scheduler(Closure $measure): Closure
    {
        return alone(function (Scheduler $scheduler) use ($measure): array {
            $this->empty();
            // This process cannot set scheduler.database, but the runtime remembers it from another.
            $this->host(dir: (string) ini_get('scheduler.dir'))->pid();
            return $measure($scheduler);
        });
    }

    /**
     * @param Closure(Scheduler, list<Host>): array<string, float|int> $measure
     * @return Closure(): array<string, float|int> the same, with two more hosts
     */
    public function threeHosts(Closure $measure): Closure
    {
        return $this->scheduler(function (Scheduler $scheduler) use ($measure): array {
            $others = [$this->host(), $this->host()];
            array_map(static fn (Host $host) => $host->pid(), $others);
            $figures = $measure($scheduler, $others);
            array_map(static fn (Host $host) => $host->value('schedule_shutdown()'), $others);
            return $figures;
        });
    }

    /**
     * @param Closure(Contender): array<string, float|int> $measure
     * @return array<string, Closure(): array<string, float|int>> the scheduler and the task table, for medians()
     */
    public function contenders(Closure $measure): array
    {
        $table = function () use ($measure): array {
            $this->empty();
            SharedTable::$connect = $this->connect(...);
            return SharedTable::fresh(true, $measure);
        };
        $peers = with_peers() ? [SharedTable::name() => $table] : [];
        return [Scheduler::name() => $this->scheduler($measure)] + $peers;
    }

    /**
     * Another host of the scheduler that is being measured.
     *
     * @param array<string, string|int> $ini
     */
    public function host(array $ini = [], ?string $dir = null, ?int $port = null): Host
    {
        $ini += ['scheduler.app' => (string) ini_get('scheduler.app')];
        return new Host($this->database->url($this->account, $port ?? $this->port) . '?sslmode=disable', $ini, $dir);
    }

    public function connect(): PDO
    {
        return $this->database->connect($this->account, $this->port);
    }

    private function empty(): void
    {
        $this->database->addAccount($this->account = 'bench' . bin2hex(random_bytes(4)));
    }
}
