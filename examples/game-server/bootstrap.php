<?php

declare(strict_types=1);

require __DIR__ . '/src/World.php';
require __DIR__ . '/src/Game.php';

ini_set('scheduler.app', 'game-server');

return new GameServer\Game(GameServer\World::open(), "http://127.0.0.1:{$_SERVER['SERVER_PORT']}");
