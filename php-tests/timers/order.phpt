--TEST--
Timers never start early, and start in order of due time and then of creation
--FILE--
<?php

use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
schedule_group('default')->limit(concurrency: 1);
$base = round(microtime(true), 3) + 0.3;
$offsets = ['d' => 0.2, 'b' => 0.1, 'c' => 0.1, 'a' => 0.0, 'e' => 0.201];
schedule_batch(function () use ($receiver, $base, $offsets): void {
    foreach ($offsets as $name => $offset) {
        schedule_at($base + $offset, $receiver->url("/$name"));
    }
});
foreach ($receiver->wait(5) as $request) {
    show($request->path, $request->at >= $base + $offsets[basename($request->path)] ? 'not early' : 'early');
}
?>
--EXPECT--
/a: "not early"
/b: "not early"
/c: "not early"
/d: "not early"
/e: "not early"
