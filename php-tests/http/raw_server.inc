<?php

declare(strict_types=1);

/**
 * Starts a server that answers one request at a time by running $code, and returns its URL.
 * The code has $client, and the request's head in $request.
 */
function raw_server(string $code): string
{
    $port = free_port();
    start_php(<<<PHP
        \$server = stream_socket_server('tcp://127.0.0.1:$port');
        echo 'listening';
        while (\$client = stream_socket_accept(\$server, 600)) {
            \$request = stream_get_line(\$client, 65536, "\\r\\n\\r\\n");
            $code
            fclose(\$client);
        }
        PHP)->waitForOutput('listening');
    return "http://127.0.0.1:$port/";
}
