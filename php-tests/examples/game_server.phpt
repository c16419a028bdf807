--TEST--
The game server's switch, turn timeout, respawn, regeneration and ranking, and an outage
--EXTENSIONS--
pcntl
--FILE--
<?php

use Support\Process;
use Support\Response;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/example.inc';

$port = free_port();
$server = new Process([PHP_BINARY, copy_example('game-server') . '/main.php', "$port"]);
wait_for_port($port);
$form = ['Content-Type' => 'application/x-www-form-urlencoded'];
$press = fn (string $button) => Response::fetch("http://127.0.0.1:$port/", 'POST', $form, "do=$button");
$see = function (string $pattern) use ($port): void {
    wait_for(fn () => preg_match("/$pattern/", Response::fetch("http://127.0.0.1:$port/")->body), $pattern);
    echo "$pattern\n";
};

$see('The server is off');
show('a stranger', Response::fetch("http://127.0.0.1:$port/task.php?name=respawn")->status);
$press('on');
$see('The server is on');
show('tasks', count(timer_ids()));

$press('outage');
$deadline = schedule_get('turn')->nextAt;
$press('move');
show('a move re-arms the turn', schedule_get('turn')->nextAt > $deadline);
show('during the outage', [wait_for_runs('respawn')[0]->status, schedule_get('respawn') !== null]);
$see('The monster is dead');
$see('Health: red 70');

$press('outage');
$see('The monster is alive');
$see('Health: red 100');
$see('Ranking: red, blue');
$see('; [1-9] timed out');

$press('off');
$see('The server is off');
let_timers_start();
show('tasks', timer_ids());
?>
--EXPECT--
The server is off
a stranger: 403
The server is on
tasks: 3
a move re-arms the turn: true
during the outage: [503,true]
The monster is dead
Health: red 70
The monster is alive
Health: red 100
Ranking: red, blue
; [1-9] timed out
The server is off
tasks: []
