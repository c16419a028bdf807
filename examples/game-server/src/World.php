<?php

declare(strict_types=1);

namespace GameServer;

use RuntimeException;
use SplFileObject;

/** The state of the game. A locked file stands in for a database. */
final class World
{
    /** @var array<string, int> */
    public array $health = ['red' => 100, 'blue' => 100];
    /** @var array<string, int> */
    public array $kills = ['red' => 0, 'blue' => 0];
    /** @var list<string> */
    public array $ranking = [];
    public string $player = 'red';
    public int $turn = 1;
    public int $timeouts = 0;
    public bool $monsterAlive = true;
    public bool $outage = false;

    /** Locks it until the request ends, and saves it then. */
    public static function open(): self
    {
        $folder = dirname(__DIR__) . '/data';
        is_dir($folder) || @mkdir($folder);
        $file = new SplFileObject("$folder/world", 'c+');
        $file->flock(LOCK_EX) || throw new RuntimeException('Cannot lock the world');
        $saved = (string) file_get_contents("$folder/world");
        /** @var self $world */
        $world = $saved === '' ? new self() : unserialize($saved);
        register_shutdown_function(static function () use ($file, $world): void {
            $file->ftruncate(0);
            $file->fwrite(serialize($world));
        });
        return $world;
    }
}
