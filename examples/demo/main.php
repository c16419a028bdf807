<?php

// Starts a small web server, lets another script schedule timers at it, and shows them arrive.

declare(strict_types=1);

$server = stream_socket_server('tcp://127.0.0.1:0') ?: throw new RuntimeException('Cannot listen on loopback');
$site = 'http://' . (string) stream_socket_get_name($server, false);

passthru(implode(' ', array_map(escapeshellarg(...), [PHP_BINARY, __DIR__ . '/schedule.php', $site])), $status);
if ($status !== 0) {
    exit($status);
}
echo "That script has exited. Its timers live on:\n\n";

ini_set('scheduler.app', 'demo');
while (schedule_list()->valid()) {
    $connection = @stream_socket_accept($server, 0.05);
    if ($connection === false) {
        continue;
    }
    $lines = explode("\r\n", (string) stream_get_line($connection, 65536, "\r\n\r\n"));
    $arrived = microtime(true);

    [$method, $uri] = explode(' ', array_shift($lines));
    $headers = [];
    foreach ($lines as $line) {
        [$name, $value] = explode(': ', $line, 2);
        $headers[$name] = $value;
    }
    // A page under php-fpm just calls schedule_current().
    $run = schedule_verify($method, $uri, $headers, '');
    $late = ($arrived - (float) $run->dueAt->format('U.u')) * 1e3;
    printf("  %s  %-24s %5.2f ms late\n", $run->dueAt->format('H:i:s.v'), $uri, $late);

    fwrite($connection, "HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n");
    fclose($connection);
}

schedule_shutdown();
echo "\nNo timer is left, and the runtime has been shut down.\n";
