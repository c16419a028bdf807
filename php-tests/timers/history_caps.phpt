--TEST--
A fast timer keeps 100 runs and pushes out no others, and history stays within its size
--FILE--
<?php

use Scheduler\Overlap;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
wait_until_gone(schedule_in(0, $receiver->url(), 'rare'));
wait_until_gone(schedule_every('1ms', $receiver->url(), 'fast', times: 250, overlap: Overlap::Wait));
show('fast', count(schedule_history('fast', limit: 1000)));
show('rare', count(schedule_history('rare')));

run_php('schedule_stats();', ['scheduler.history_size' => '100K']);
$receiver->answer('/', body: str_repeat('x', 8000));
schedule_batch(fn () => array_map(fn () => schedule_in(0, $receiver->url()), range(1, 100)));
wait_for(fn () => timer_ids() === []);
$bytes = strlen(implode(array_column(schedule_history(limit: 1000), 'result')));
show('within the size', $bytes > 0 && $bytes <= 100 << 10);
?>
--EXPECT--
fast: 100
rare: 1
within the size: true
