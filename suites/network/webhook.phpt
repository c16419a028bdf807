--TEST--
A webhook verifies with the reference library, and keeps its id when it is retried
--FILE--
<?php

use Scheduler\Retry;
use Scheduler\Webhook;
use Support\Process;
use Support\Receiver;

require __DIR__ . '/../../php-tests/support/harness.inc';
require __DIR__ . '/../../php-tests/support/runs.inc';

$secret = 'whsec_' . base64_encode(random_bytes(32));
(new Process(['python3', __DIR__ . '/receiver.py', $secret]))->waitForOutput('listening');
$proxy = new Receiver();
use_proxy($proxy->url());

$url = 'http://11.0.0.1:8080/hook';
$id = schedule_in(0, new Webhook($url, ['größe' => 1.5, 'path' => 'a/b'], $secret), retry: new Retry(2, '10ms'));
foreach (wait_for_runs($id, 2) as $run) {
    show("attempt $run->attempt", [$run->status, json_decode($run->result)]);
}
show('another secret', run_once(new Webhook($url, [], 'whsec_' . base64_encode('another')))->result);
show('through the proxy', $proxy->uris());
?>
--EXPECT--
attempt 1: [500,{"größe":1.5,"path":"a/b"}]
attempt 2: [200,{"größe":1.5,"path":"a/b"}]
another secret: "No matching signature found"
through the proxy: []
