<?php

// The checker must object to each fault that is planted in a real history, and only then.

declare(strict_types=1);

use Torture\Campaign;
use Torture\Checker;

require __DIR__ . '/../support/prelude.php';

$campaign = new Campaign(scripts: 4, pause: 10);
$campaign->awaitProgress(calls: 600);
$events = $campaign->finish();
expect((new Checker($events))->violations === [], 'the real history is sound');

$of = static fn (string $kind) => array_filter($events, static fn (array $event) => $event[0] === $kind);
[$runs, $answers] = [array_column($of('run'), null, 1), array_column($of('done'), 2, 1)];
$ended = array_merge(...array_column($of('call'), 3));
foreach ($of('call') as [, $call, $adds, $ends]) {
    $token = array_key_first($adds);
    $ranOnce = isset($runs[$token ?? '']) && $adds[$token]['times'] === 1 && !in_array($token, $ended, true);
    if ($ranOnce && $ends === []) {
        [$plain, $plainCall, $due] = [$token, $call, $adds[$token]['due']];
    }
    if ($ranOnce && count($adds) > 1) {
        $batch = [$call, $token];
    }
    if ($ends !== [] && isset($runs[$ends[0]])) {
        [$cancelled, $cancelledAt] = [$ends[0], $answers[$call]];
    }
}
[, , $id, , $started] = $runs[$plain];
$without = static fn (string ...$names) => array_filter(
    $events,
    static fn (array $event) => $event[0] === 'call' || !in_array($event[1], $names, true),
);
$again = ['run', $plain, $id, 2, $started + 9, $started + 9];
$kill = ['fault', $started + 1, $started + 2, 'runtime'];

$plants = [
    ['lost', $without($plain)],
    ['early', [...$without($plain), ['run', $plain, $id, 1, $due - 1, $due + 9]]],
    ['early', [...$without($plain), ['run', $plain, $id, 1, $due, $due - 1]]],
    ['started after its cancel', [...$without($cancelled), ['run', $cancelled, 'a', 1, $cancelledAt + 1, PHP_INT_MAX]]],
    ['stored after its cancel', [...$events, ['stored', $cancelled]]],
    ['refused, yet stored', [...$without($plainCall), ['refused', $plainCall]]],
    ['part of a batch', $without(...$batch)],
    ['never scheduled', [...$events, ['stored', 'stranger']]],
    ['repeated under another run id', [...$events, $kill, array_replace($again, [2 => 'other'])]],
    ['repeated without cause', [...$events, $again, ['outcome', $id, 1, 'interrupted']]],
    ['repeated without cause', [...$events, $again, $kill, ['outcome', $id, 1, 'succeeded']]],
];
foreach ($plants as [$fault, $history]) {
    $found = (new Checker($history))->violations;
    expect(count($found) === 1 && str_starts_with($found[0], "$fault:"), "it finds \"$fault\": " . json_encode($found));
}
$interrupted = [...$events, $again, $kill, ['outcome', $id, 1, 'interrupted']];
expect((new Checker($interrupted))->violations === [], 'an interrupted run may repeat');
echo count($plants), " planted faults, each found\n";
