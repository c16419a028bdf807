--TEST--
Lists can be searched, filtered and paged
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/Visitor.inc';

$receiver = new Support\Receiver();
$receiver->answer('/bad', 404);
schedule_batch(function () use ($receiver): void {
    foreach (range(100, 219) as $n) {
        schedule_in(9000 - $n, $receiver->url(), id: "later:$n", group: $n < 200 ? "tenant $n" : 'big');
        schedule_in(0, $receiver->url($n === 100 ? '/bad' : '/'), id: "now:$n");
    }
});
schedule_pause('later:205');
wait_for(fn () => array_sum(schedule_stats()['runs']) === 120);
$visitor = new Support\Visitor();

$queries = [
    'timers',
    'timers&s_search=+later%3A1+',
    'timers&s_search=later:20&s_state=Paused',
    'timers&s_group=big&s_state=waiting',
    'timers&s_state=failed',
    'timers&s_search=later:21&s_group=tenant+100',
    'timers&s_group=big&s_state=nonsense&s_from=nonsense',
    'groups',
    'groups&s_search=tenant+12',
    'runs&s_outcome=failed',
    'runs&s_id=now:101',
];
foreach ($queries as $query) {
    $names = array_merge(...$visitor->pages("?s_view=$query"));
    show($query, [count($names), count(array_unique($names)), $names[0] ?? null, end($names)]);
}
show('runs', array_map(count(...), $visitor->pages('?s_view=runs')));
show('finished', str_contains($visitor->text('?s_view=timers&s_search=now:101'), 'Look for runs of "now:101"'));
?>
--EXPECT--
timers: [121,121,"later:219","now:100"]
timers&s_search=+later%3A1+: [100,100,"later:100","later:199"]
timers&s_search=later:20&s_state=Paused: [1,1,"later:205","later:205"]
timers&s_group=big&s_state=waiting: [19,19,"later:219","later:200"]
timers&s_state=failed: [1,1,"now:100","now:100"]
timers&s_search=later:21&s_group=tenant+100: [0,0,null,false]
timers&s_group=big&s_state=nonsense&s_from=nonsense: [20,20,"later:219","later:200"]
groups: [102,102,"big","tenant 199"]
groups&s_search=tenant+12: [10,10,"tenant 120","tenant 129"]
runs&s_outcome=failed: [1,1,"now:100","now:100"]
runs&s_id=now:101: [1,1,"now:101","now:101"]
runs: [50,50,20]
finished: true
