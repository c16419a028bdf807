--TEST--
A request that is signed as documented verifies, unless its time is over 5 minutes off
--FILE--
<?php

use Support\Receiver;
use Support\Response;
use Support\Site;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

$site = new Site();
$url = $site->page('/job.php', 'schedule_current();');
$receiver = new Receiver();
run_once($receiver->url('/job.php'));
$sent = $receiver->first('/job.php')->headers;
$sign = fn (string $key, string $run) => 'v1,'
    . base64_encode(hash_hmac('sha256', "$run\nGET\n{$sent['scheduler-url']}\n", $key, true));

// No function gives out the key, so it is found in this test's store: the 32 bytes that made that signature.
schedule_shutdown();
$store = implode(array_map(file_get_contents(...), glob(scheduler_folder() . '/timers.db*')));
$at = 0;
while ($sign($key = substr($store, $at++, 32), $sent['scheduler-run']) !== $sent['scheduler-signature']) {
    $at < strlen($store) || exit('The key is not in the store');
}

foreach ([0, -200, 200, -400, 400] as $seconds) {
    $run = preg_replace('/started=\d+/', 'started=' . (time() + $seconds) . '000000', $sent['scheduler-run']);
    $headers = ['Scheduler-Run' => $run, 'Scheduler-Url' => $sent['scheduler-url'], 'Scheduler-Signature' => $sign($key, $run)];
    show("$seconds s", Response::fetch($url, headers: $headers)->status);
}
?>
--EXPECT--
0 s: 200
-200 s: 200
200 s: 200
-400 s: 403
400 s: 403
