--TEST--
A webhook is refused for an inner address: a literal at the call, a name when it is resolved
--FILE--
<?php

use Scheduler\State;
use Scheduler\Webhook;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

$receiver = new Receiver();
$secret = 'whsec_' . base64_encode('a key');
foreach (['127.0.0.1', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]'] as $host) {
    show_error(fn () => new Webhook("http://$host:$receiver->port/", [], $secret));
}

// A proxy would resolve the name itself, out of the guard's sight.
use_proxy($receiver->url());
schedule_in(0, new Webhook("http://localhost:$receiver->port/", [], $secret), id: 'named');
show_run('name', wait_for_state('named', State::Failed)->lastRun);
show('requests', $receiver->uris());
?>
--EXPECTF--
ValueError: %spublic%s
ValueError: %spublic%s
ValueError: %spublic%s
ValueError: %spublic%s
name: failed - Refused to send a webhook to localhost:%d: %s is not a public address
requests: []
