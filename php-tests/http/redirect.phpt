--TEST--
A POST that is answered with 301 fails, and the error shows the Location without its secrets
--FILE--
<?php

use Scheduler\Http;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

$receiver = new Receiver();
$receiver->answer('/old', 301, headers: ['Location' => $receiver->url('/new?token=secret')]);
show_run('run', run_once(new Http($receiver->url('/old'), body: 'x')));
show('requests', $receiver->uris());
?>
--EXPECTF--
run: failed 301 HTTP 301 Moved Permanently: redirects are not followed; Location: http://127.0.0.1:%d/new?token=...
requests: ["/old"]
