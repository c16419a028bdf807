<?php

// Each page of the dashboard through nginx and php-fpm, with a million timers stored, and how long it holds up firing.

declare(strict_types=1);

namespace Bench;

use Scheduler\Overlap;
use Support\Receiver;
use Support\Site;

$count = scaled(1_000_000);
$receiver = new Receiver();
$receiver->hang('/stuck');
$receiver->answer('/talkative', 200, str_repeat("<li>A line of a page, with a <a href=\"/x\">link</a>\n", 200));
schedule_group('paused')->pause();
// A tenth is overdue and paused, a tenth overdue behind a lock, and the rest is spread over fifty groups.
in_batches($count, static fn (int $n) => match ($n % 10) {
    0 => schedule_in(0, distant_url(), "timer:$n", 'paused'),
    1 => schedule_in(0, $receiver->url('/stuck'), "timer:$n", 'held', timeout: 0, lock: 'one'),
    default => schedule_at(scattered_time(), distant_url(), "timer:$n", 'group ' . intdiv($n, 10) % 50),
});
schedule_every(0.01, $receiver->url('/talkative'), 'talkative', times: 100);
wait_until_gone('talkative');
schedule_every(PROBE_INTERVAL, $receiver->url('/probe'), 'probe', 'probe', overlap: Overlap::Allow);

$site = new Site();
$site->page('/admin.php', 'schedule_dashboard(fn () => true);');
$site->page('/metrics.php', 'echo schedule_metrics();');
$site->page('/empty.php', '');
$pages = ['(an empty PHP file)' => '/empty.php', 'metrics' => '/metrics.php'];
$pages += array_map(static fn (string $query) => "/admin.php?$query", [
    'overview' => '',
    'overview, week' => 's_window=week',
    'timers' => 's_view=timers',
    'timers, far on' => 's_view=timers&s_from=' . (time() + 43_200) . '000000_0',
    'timers, waiting' => 's_view=timers&s_state=waiting',
    'timers, running' => 's_view=timers&s_state=running',
    'timers, paused' => 's_view=timers&s_state=paused',
    'timers, failed' => 's_view=timers&s_state=failed',
    'timers of a group' => 's_view=timers&s_group=group+7',
    'search' => 's_view=timers&s_search=timer:5',
    'search, in vain' => 's_view=timers&s_search=timer&s_state=failed',
    'a held timer' => 's_view=timer&s_id=timer:11',
    'a timer with 8 KiB results' => 's_view=timer&s_id=talkative',
    'groups' => 's_view=groups',
    'runs' => 's_view=runs',
    'runs with 8 KiB results' => 's_view=runs&s_id=talkative',
    'runs, failed' => 's_view=runs&s_outcome=failed',
]);
$rows = [];
foreach ($pages as $name => $uri) {
    $start = microtime(true);
    $times = call_times(static fn () => $site->get($uri), scaled_seconds(0.5));
    $rows[$name] = ['median ms' => median($times) / 1e3, 'slowest ms' => max($times) / 1e3];
    $rows[$name]['hold-up ms'] = hold_up($receiver, $start, microtime(true));
}
table(format($count) . ' timers stored', $rows);
verdict('every page within 200 ms', max(array_column($rows, 'slowest ms')) < 200);
