--TEST--
An interval keeps its planned time through restarts
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

schedule_every('1 hour', 'http://127.0.0.1:' . free_port(), 'hourly');
$planned = schedule_get('hourly')->nextAt;
foreach ([schedule_shutdown(...), kill_scheduler(...)] as $end) {
    $end();
    show('unchanged', schedule_get('hourly')->nextAt == $planned);
}
?>
--EXPECT--
unchanged: true
unchanged: true
