--TEST--
A fake fires what is due, in order, and starts nothing
--INI--
date.timezone=UTC
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

const URL = 'http://127.0.0.1/';
$fake = schedule_fake();
$ids = fn (array $timers) => array_column($timers, 'id');

schedule_in(20, URL, 'second');
schedule_in(10, URL, 'first');
schedule_in(20, URL, 'third');
show('before', $ids($fake->advance(9.999999)));
show('on the dot', $ids($fake->advance(0.000001)));
show('the rest', $ids($fake->advance('1 minute')));

schedule_every('1 hour', URL, 'hourly');
show('30 days', count($fake->advance('30 days')));
show('history', [count(schedule_history('hourly', limit: 5)), schedule_get('hourly')->lastRun->outcome]);
schedule_cancel('hourly');

schedule_at('+2 hours', URL, 'relative');
show('text follows the fake clock', [$ids($fake->advance(7199)), $ids($fake->advance(1))]);
schedule_cron('0 9 * * *', URL, 'daily');
show('cron', count($fake->advance('7 days')));

schedule_group('slow')->limit(perSecond: 0.1);
array_map(fn () => schedule_in(0, URL, group: 'slow'), range(1, 5));
show('run_due, then a limit', [schedule_run_due(), count(array_filter($fake->advance(25), fn ($timer) => $timer->group === 'slow'))]);
show('shutdown', schedule_shutdown());
show('touched', [file_exists(ini_get('scheduler.dir')), child_pids(getmypid())]);
?>
--EXPECT--
before: []
on the dot: ["first"]
the rest: ["second","third"]
30 days: 720
history: [5,"succeeded"]
text follows the fake clock: [[],["relative"]]
cron: 7
run_due, then a limit: [1,2]
shutdown: false
touched: [false,[]]
