--TEST--
Behind nginx and php-fpm, a changed or unsigned request is refused with 403
--FILE--
<?php

use Scheduler\Http;
use Support\Receiver;
use Support\Response;
use Support\Site;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

$site = new Site();
$site->page('/job.php', 'schedule_current(); echo "ran";');
$site->page('/other.php', 'schedule_current(); echo "ran";');
$receiver = new Receiver();
$capture = function (string $body) use ($receiver): array {
    run_once(new Http($receiver->url('/job.php?order=42'), 'POST', ['Content-Type' => 'text/plain'], $body));
    $headers = array_reverse($receiver->requests())[0]->headers;
    return array_diff_key($headers, ['host' => 0, 'content-length' => 0]);
};
$signed = $capture('body');
$send = function (string $label, $uri = '/job.php?order=42', $method = 'POST', $headers = [], $body = 'body') use ($site, $signed) {
    $response = Response::fetch($site->url($uri), $method, array_filter($headers + $signed), $body);
    show($label, [$response->status, $response->body === 'ran']);
};
$send('unchanged');
$send('path', uri: '/other.php?order=42');
$send('query', uri: '/job.php?order=43');
$send('method', method: 'PUT');
$send('body', body: 'bodY');
$send('run', headers: ['scheduler-run' => str_replace('attempt=1', 'attempt=2', $signed['scheduler-run'])]);
$send('query and its header', '/job.php?order=43', headers: ['scheduler-url' => $receiver->url('/job.php?order=43')]);
$send('no signature', headers: ['scheduler-signature' => null]);

// PHP shows a multipart body as empty, so it would pass for the empty one that was signed.
$fields = "--x\r\nContent-Disposition: form-data; name=\"admin\"\r\n\r\n1\r\n--x--\r\n";
$send('multipart', headers: ['content-type' => 'multipart/form-data; boundary=x'] + $capture(''), body: $fields);
?>
--EXPECT--
unchanged: [200,true]
path: [403,false]
query: [403,false]
method: [403,false]
body: [403,false]
run: [403,false]
query and its header: [403,false]
no signature: [403,false]
multipart: [403,false]
