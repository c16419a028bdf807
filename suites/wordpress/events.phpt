--TEST--
WordPress: events run on time with no visitors
--FILE--
<?php

require __DIR__ . '/setup.inc';

$blog = new Support\WordPress(new Support\MariaDb());
$later = time() + 3600;

$blog->visit("wp_schedule_single_event(time() - 86400, 'probe', ['old']);
    wp_schedule_single_event($later, 'probe', ['later']);");
$blog->addPlugin();
$blog->visit();
show('from before the plugin', $blog->notes(1));
wait_for(fn () => due_times() === [$later], 'the timer to move on');

$blog->visit("wp_schedule_single_event($later - 60, 'probe', ['never']);");
show('an earlier event', due_times()[0] - $later);
$blog->visit("wp_clear_scheduled_hook('probe', ['never']); wp_schedule_single_event($later + 60, 'probe', ['never']);");
show('rescheduled', due_times()[0] - $later);
$blog->visit("wp_unschedule_hook('probe');");
show('unscheduled', due_times());

$time = scratch('time');
$due = $blog->visit("wp_schedule_single_event(\$due = time() + 2, 'probe', ['single', 'touch(\"$time\", time());']); return \$due;");
wait_until_no_timer();
show('not early', filemtime($time) >= $due);

$blog->visit('$crash = "throw new Error();"; $slow = "sleep(3);";
    foreach ([["crashes", $crash], ["slow", $slow], ["meanwhile"]] as $position => $arguments) {
        wp_schedule_single_event(time() + $position, "probe", $arguments);
    }');
wait_until_no_timer();
show('each once', $blog->notes());

$blog->visit("wp_schedule_event(time(), 'often', 'probe', ['again']);");
show('recurring', array_slice($blog->notes(8), 5, 3));
?>
--EXPECT--
from before the plugin: ["old"]
an earlier event: -60
rescheduled: 0
unscheduled: []
not early: true
each once: ["old","single","crashes","slow","meanwhile"]
recurring: ["again","again","again"]
