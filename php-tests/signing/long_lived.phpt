--TEST--
In a long-lived server, a cancel during one verified request does not silence the requests after it
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$receiver = new Support\Receiver();
$receiver->hang('/tick');
schedule_in(0, $receiver->url('/tick'), id: 'tick', group: 'game');
schedule_verify('GET', '/tick', $receiver->first('/tick')->headers, '');
run_php('schedule_group("game")->clear();');
show('heartbeat', schedule_heartbeat());

schedule_in('1 hour', $receiver->url('/tick'), id: 'tick', group: 'game');
show('switched on again', schedule_get('tick') !== null);
?>
--EXPECT--
heartbeat: false
switched on again: true
