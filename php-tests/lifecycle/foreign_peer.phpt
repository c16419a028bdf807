--TEST--
The runtime hangs up on another user, even where its folder has been opened to all
--SKIPIF--
<?php

require __DIR__ . '/../support/harness.inc';

skip_unless_root();
?>
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$pid = runtime_pid();
$socket = scheduler_folder() . '/socket';
array_map(fn (string $path) => chmod($path, 0777), [dirname($socket, 2), dirname($socket), $socket]);
$connect = "\$peer = stream_socket_client('unix://$socket'); echo \"connected\\n\"; fread(\$peer, 1); echo 'hung up';";

$owner = start_php($connect);
$owner->waitForOutput('connected');
$stranger = start_php($connect, user: 'nobody');
$stranger->wait(30.0);
show('stranger', $stranger->output());
show('owner', $owner->output());
show('the runtime goes on', proc_status($pid, 'State') !== null);
?>
--EXPECT--
stranger: "connected\nhung up"
owner: "connected\n"
the runtime goes on: true
