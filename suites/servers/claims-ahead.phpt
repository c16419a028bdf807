--TEST--
Runs that are claimed ahead of their slots obey a pause, go back unharmed when their target stalls, and outlast a crash
--FILE--
<?php

require __DIR__ . '/../../php-tests/support/harness.inc';

use Support\{Database, Host, Nginx, Receiver};

$database = Database::named();
// The runtime remembers the database for this process.
(new Host($database->url(), dir: ini_get('scheduler.dir')))->pid();
$receiver = new Receiver();
$receiver->hang('/hang');
$sink = new Nginx(
    "access_log hits line; location / { return 204; } location /hang { proxy_pass {$receiver->url('')}; }",
    http: 'log_format line "$msec $request_uri";',
);
$hits = fn (int $count = 0) => array_map(fn ($line) => explode(' ', $line), wait_for_lines("$sink->folder/hits", $count));
$total = 0;
$add = function (int $count, string $path) use ($sink, &$total): void {
    [$first, $total] = [$total + 1, $total + $count];
    schedule_batch(fn () => array_map(fn ($n) => schedule_in(0, $sink->url("$path?$n")), range($first, $total)));
};
$rush = fn () => wait_for(function () use ($add): bool {
    $stats = schedule_stats();
    $stats['waiting'] < 500 && $add(2000, '/');
    return $stats['running'] > 64;
}, 'runs to be claimed ahead');
$group = schedule_group('default');

$rush();
$group->pause();
$paused = microtime(true);
wait_for(fn () => schedule_stats()['running'] === 0);
$late = array_filter($hits($total - schedule_stats()['paused']), fn ($hit) => $hit[0] > $paused);
show('only those under way arrive after a pause', count($late) <= 16);

$add(2000, '/');
$add(16, '/hang');
$add(1000, '/');
$group->resume();
$receiver->wait(16, '/hang');
wait_for(fn () => schedule_stats()['running'] === 16, 'the claims to be handed back');
$stats = schedule_stats();
show('the rest wait', $stats['waiting'] + count($hits($stats['runs']['succeeded'])) === $total - 16);

$receiver->answer('/hang');
wait_for(fn () => array_sum(schedule_stats()['runs']) >= $total);
show('times that each arrived', array_unique(array_values(array_count_values(array_column($hits($total), 1)))));
show('outcomes', array_filter(schedule_stats()['runs']) === ['succeeded' => $total]);

$runtime = runtime_pid();
$rush();
kill_hard($runtime);
wait_for(fn () => schedule_stats()['runs']['succeeded'] >= $total);
wait_for(fn () => count(array_unique(array_column($hits(), 1))) === $total, 'every timer to arrive');
show('repeats were interrupted', count($hits()) - $total <= schedule_stats()['runs']['interrupted']);
?>
--EXPECT--
only those under way arrive after a pause: true
the rest wait: true
times that each arrived: [1]
outcomes: true
repeats were interrupted: true
