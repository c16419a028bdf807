<?php

declare(strict_types=1);

namespace GameServer;

use Scheduler\Retry;

final class Game
{
    public const GROUP = 'game';

    public function __construct(public readonly World $world, private readonly string $site)
    {
    }

    public function isOn(): bool
    {
        return schedule_list(self::GROUP)->valid();
    }

    public function switchOn(): void
    {
        $this->world->monsterAlive = true;
        schedule_group(self::GROUP)->sync(function (): void {
            schedule_every('1 second', $this->task('regenerate'), id: 'regenerate');
            schedule_every('2 seconds', $this->task('rank'), id: 'rank');
            $this->armTurn();
        });
    }

    public function switchOff(): void
    {
        schedule_group(self::GROUP)->clear();
    }

    /** The player whose turn it is attacks the monster. */
    public function move(): void
    {
        $world = $this->world;
        if ($world->monsterAlive) {
            $world->monsterAlive = false;
            $world->kills[$world->player]++;
            $world->health[$world->player] = max(1, $world->health[$world->player] - 30);
            schedule_in('2 seconds', $this->task('respawn'), 'respawn', self::GROUP, new Retry(maxDelay: 5));
        }
        $this->nextTurn();
    }

    public function timeOut(int $turn): void
    {
        // A move may have come in while this request was on its way.
        if ($turn === $this->world->turn) {
            $this->world->timeouts++;
            $this->nextTurn();
        }
    }

    public function respawn(): void
    {
        $this->world->monsterAlive = true;
    }

    public function regenerate(): void
    {
        $this->world->health = array_map(static fn (int $health) => min(100, $health + 10), $this->world->health);
    }

    public function rank(): void
    {
        $kills = $this->world->kills;
        arsort($kills);
        $this->world->ranking = array_keys($kills);
    }

    private function nextTurn(): void
    {
        $this->world->turn++;
        $this->world->player = $this->world->player === 'red' ? 'blue' : 'red';
        $this->armTurn();
    }

    /** The same id replaces the last turn's timer. */
    private function armTurn(): void
    {
        $url = $this->task('time-out') . "&turn={$this->world->turn}";
        schedule_in('5 seconds', $url, 'turn', self::GROUP, new Retry(maxDelay: 5));
    }

    private function task(string $name): string
    {
        return "$this->site/task.php?name=$name";
    }
}
