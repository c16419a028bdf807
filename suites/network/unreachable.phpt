--TEST--
A name that does not resolve and a host that never accepts are retried, even for a recurring timer
--FILE--
<?php

require __DIR__ . '/../../php-tests/support/harness.inc';
require __DIR__ . '/../../php-tests/support/runs.inc';

array_map(putenv(...), ['http_proxy', 'HTTP_PROXY', 'all_proxy', 'ALL_PROXY']);

// Once its queue is full, a listener leaves further connections unanswered.
$listener = stream_socket_server('tcp://127.0.0.1:8081', context: stream_context_create(['socket' => ['backlog' => 0]]));
$queued = stream_socket_client('tcp://127.0.0.1:8081');

foreach (['name' => 'http://shop.invalid/?token=secret', 'silent' => 'http://127.0.0.1:8081/'] as $id => $url) {
    schedule_every('1 hour', $url, id: $id, start: 'now');
    show_run($id, wait_for_runs($id)[0]);
    show('next attempt', wait_for_runs($id, 2)[1]->attempt);
}
?>
--EXPECTF--
name: failed - Could not connect to shop.invalid:80: failed to lookup address information: %s
next attempt: 2
silent: failed - Could not connect to 127.0.0.1:8081: timed out after 10 s
next attempt: 2
