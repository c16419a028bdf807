--TEST--
Runs that are claimed ahead of their slots obey a pause, and go back unharmed when their target stalls
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

use Support\{Nginx, Receiver};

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
$group = schedule_group('default');

wait_for(function () use ($add): bool {
    $stats = schedule_stats();
    $stats['waiting'] < 500 && $add(2000, '/');
    return $stats['running'] > 64;
}, 'runs to be claimed ahead');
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
?>
--EXPECT--
only those under way arrive after a pause: true
the rest wait: true
times that each arrived: [1]
outcomes: true
