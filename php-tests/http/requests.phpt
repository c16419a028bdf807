--TEST--
A request has the method, headers and body that it was given
--FILE--
<?php

use Scheduler\Http;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

$receiver = new Receiver();
$url = $receiver->url('/');
$actions = [
    'plain' => $receiver->url('/a b?q=a+b%2F&n=é#fragment'),
    'form' => new Http($url, body: ['a' => 'x y', 'b' => [1, 2]]),
    'json' => new Http($url, 'put', json: ['a' => 1]),
    'raw' => new Http($url, headers: ['Content-Type' => 'text/csv'], body: "a,b\n"),
    'empty' => new Http($url, 'POST'),
    'head' => new Http($url, 'HEAD'),
];
foreach ($actions as $label => $action) {
    run_once($action);
    $request = array_reverse($receiver->requests())[0];
    $framing = [$request->headers['content-type'] ?? null, $request->headers['content-length'] ?? null];
    show($label, [$request->method, $request->uri, ...$framing, $request->body]);
}

run_once(new Http($receiver->url('/site'), headers: ['Host' => 'shop.example', 'X-Token' => 'abc']));
$headers = $receiver->first('/site')->headers;
show('own headers', [$headers['host'], $headers['x-token']]);
?>
--EXPECT--
plain: ["GET","/a%20b?q=a+b%2F&n=%C3%A9",null,null,""]
form: ["POST","/","application/x-www-form-urlencoded","27","a=x+y&b%5B0%5D=1&b%5B1%5D=2"]
json: ["PUT","/","application/json","7","{\"a\":1}"]
raw: ["POST","/","text/csv","4","a,b\n"]
empty: ["POST","/",null,"0",""]
head: ["HEAD","/",null,null,""]
own headers: ["shop.example","abc"]
