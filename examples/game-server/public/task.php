<?php

// The page that the timers call.

declare(strict_types=1);

/** @var GameServer\Game $game */
$game = require __DIR__ . '/../bootstrap.php';

// Anyone but the scheduler gets a 403 here.
schedule_current();

if ($game->world->outage) {
    http_response_code(503);
    exit;
}

match ($_GET['name'] ?? '') {
    'time-out' => $game->timeOut((int) ($_GET['turn'] ?? 0)),
    'respawn' => $game->respawn(),
    'regenerate' => $game->regenerate(),
    'rank' => $game->rank(),
    default => http_response_code(404),
};
