<?php

// Checking the signature of a request.

declare(strict_types=1);

namespace Bench;

use Scheduler\Http;
use Support\Receiver;

$receiver = new Receiver();
$cases = [];
foreach (['no body' => 0, '1 KiB' => 1 << 10, '100 KiB' => 100 << 10] as $name => $size) {
    schedule_in(0, new Http($receiver->url("/$size"), 'POST', body: str_repeat('x', $size)));
    $request = $receiver->first("/$size");
    $verify = static fn () => schedule_verify($request->method, $request->uri, $request->headers, $request->body);
    $cases[$name] = static fn () => spread(call_times($verify, scaled_seconds(0.2)), 'us');
}
table('schedule_verify()', medians($cases));
