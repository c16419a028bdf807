<?php

// The control page. On a real site it would sit behind a login.

declare(strict_types=1);

use GameServer\Game;

/** @var Game $game */
$game = require __DIR__ . '/../bootstrap.php';
$world = $game->world;
$on = $game->isOn();

if ($_SERVER['REQUEST_METHOD'] === 'POST') {
    match ($_POST['do'] ?? '') {
        'on' => $game->switchOn(),
        'off' => $game->switchOff(),
        'move' => $on ? $game->move() : null,
        'outage' => $world->outage = !$world->outage,
        default => null,
    };
    header('Location: /', true, 303);
    exit;
}
?>
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="refresh" content="1">
<title>Game server</title>
<style>
    body { font: 16px/1.5 system-ui; max-width: 40em; margin: 2em auto }
    th, td { text-align: left; padding-right: 2em }
</style>
<h1>The server is <?= $on ? 'on' : 'off' ?></h1>
<form method="post">
    <button name="do" value="<?= $on ? 'off' : 'on' ?>">Switch <?= $on ? 'off' : 'on' ?></button>
    <button name="do" value="move" <?= $on ? '' : 'disabled' ?>>Attack as <?= $world->player ?></button>
    <button name="do" value="outage"><?= $world->outage ? 'Mend' : 'Break' ?> the task page</button>
</form>
<ul>
    <li>Turn <?= $world->turn ?>; <?= $world->timeouts ?> timed out
    <li>The monster is <?= $world->monsterAlive ? 'alive' : 'dead' ?>.
    <li>Health: red <?= $world->health['red'] ?>, blue <?= $world->health['blue'] ?>.
    <li>Ranking: <?= implode(', ', $world->ranking) ?: 'none yet' ?>.
</ul>
<table>
    <tr><th>Task<th>State<th>Next<th>Last status<th>Failures
    <?php foreach (schedule_list(Game::GROUP) as $timer) : ?>
        <tr>
            <td><?= htmlspecialchars($timer->id) ?></td>
            <td><?= $timer->state->value ?></td>
            <td><?= $timer->nextAt?->format('H:i:s') ?></td>
            <td><?= $timer->lastRun?->status ?></td>
            <td><?= $timer->failures ?></td>
        </tr>
    <?php endforeach ?>
</table>
