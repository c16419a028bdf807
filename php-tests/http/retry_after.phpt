--TEST--
Retry-After puts the next attempt off, as seconds or as a date
--FILE--
<?php

use Scheduler\State;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
foreach (['seconds' => '600', 'date' => gmdate('D, d M Y H:i:s \G\M\T', time() + 600)] as $id => $value) {
    $receiver->answer("/$id", 429, headers: ['Retry-After' => $value]);
    schedule_in(0, $receiver->url("/$id"), id: $id);
    wait_for_runs($id);
    $wait = seconds(wait_for_state($id, State::Waiting)->nextAt) - time();
    show($id, $wait > 500 && $wait < 700);
}
?>
--EXPECT--
seconds: true
date: true
