<?php

// From due time to arrival on a shared database, and what an idle host asks of it.

declare(strict_types=1);

namespace Bench;

use Closure;
use Support\Receiver;
use Support\Relay;
use Support\Request;

// Each timer is due as it is stored, so that all the time which the host takes to hear of it counts.
$heardOf = static function (Closure $store): array {
    $receiver = new Receiver();
    $count = scaled(200);
    for ($i = 0; $i < $count; $i++) {
        usleep(mt_rand(0, 20_000));
        $due = sprintf('%.6f', microtime(true));
        $store($due, $receiver->url("/?due=$due"));
    }
    $arrivals = $receiver->wait($count);
    $receiver->stop();
    return lateness_figures(array_map(static fn (Request $r) => $r->at - (float) $r->query('due'), $arrivals));
};

foreach (Setup::each() as $title => $setup) {
    $rows = medians([
        'with three hosts' => $setup->threeHosts(static fn (Scheduler $scheduler) => lateness($scheduler)),
        'from a host that never fires' => $setup->scheduler(static function () use ($setup, $heardOf): array {
            $pipe = scratch(bin2hex(random_bytes(4)));
            posix_mkfifo($pipe, 0600);
            $setup->host(['scheduler.autostart' => 0])->start("schedule_stats(); \$timers = fopen('$pipe', 'r');"
                . 'while ($line = fgets($timers)) { schedule_at(...explode(" ", trim($line))); }');
            $timers = fopen($pipe, 'w');
            return $heardOf(static fn (string $due, string $url) => $timers && fwrite($timers, "$due $url\n"));
        }),
        'through the inbox' => $setup->scheduler(static function () use ($setup, $heardOf): array {
            $insert = $setup->connect()->prepare('INSERT INTO scheduler_inbox (exectime, url, app) VALUES (?, ?, ?)');
            $app = ini_get('scheduler.app');
            return $heardOf(static fn (string $due, string $url) => $insert && $insert->execute([$due, $url, $app]));
        }),
    ]);
    table("Lateness at 100 timers a second: $title", $rows);
    [$own, $gone, $inbox] = array_column($rows, 'p99 ms');
    verdict('never early', min(array_column($rows, 'least ms')) >= 0);
    verdict('p99 under 20 ms', $own < 20);
    verdict('p99 under 150 ms from another host and through the inbox', max($gone, $inbox) < 150);

    $idle = $setup->scheduler(static function () use ($setup): array {
        $relay = new Relay($setup->database->port, records: true);
        $host = $setup->host(port: $relay->port);
        $host->value('schedule_in(3600, "http://127.0.0.1:1/")');
        // A SELECT in brackets is part of another.
        $verbs = '/(?<!\()(SELECT|INSERT|REPLACE|UPDATE s|DELETE|BEGIN|COMMIT|SET LOCAL)/';
        $statements = static fn () => count(preg_split($verbs, $relay->sent()) ?: []);
        $before = $statements();
        $seconds = seconds_taken(static fn () => sleep_until(microtime(true) + scaled_seconds(5)));
        $rate = ($statements() - $before) / $seconds;
        $host->value('schedule_shutdown()');
        return ['statements/s' => $rate];
    })()['statements/s'];
    verdict('an idle host sends ' . format($idle) . ' statements a second, at most 20', $idle <= 20);
}
