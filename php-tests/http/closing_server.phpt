--TEST--
A server that closes each connection without saying so costs no failure
--FILE--
<?php

use Scheduler\Outcome;
use Scheduler\Retry;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/raw_server.inc';

$url = raw_server('fwrite($client, "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n");');
schedule_batch(function () use ($url): void {
    for ($i = 0; $i < 300; $i++) {
        schedule_in(0, $url, retry: new Retry(1));
    }
});
wait_for(fn () => schedule_stats()['waiting'] + schedule_stats()['running'] === 0);
show('errors', array_column(schedule_history(outcome: Outcome::Failed), 'error'));
show('succeeded', count(schedule_history(outcome: Outcome::Succeeded, limit: 1000)));
?>
--EXPECT--
errors: []
succeeded: 300
