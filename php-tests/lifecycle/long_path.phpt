--TEST--
A folder whose path is far too long for a socket address works
--FILE--
<?php

use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
$dir = scratch(str_repeat('long/', 60) . 'with space');
mkdir(dirname($dir), recursive: true);
echo run_php(
    "echo schedule_in('100ms', '{$receiver->url('/far')}', 'far'), PHP_EOL;",
    ['scheduler.dir' => "'$dir'", 'scheduler.app' => str_repeat('a', 64)],
);
show('arrived', $receiver->first('/far')->path);
show('sockets', count(glob("$dir/*/*/socket")));
?>
--EXPECT--
far
arrived: "/far"
sockets: 1
