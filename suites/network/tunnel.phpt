--TEST--
HTTPS goes through a proxy's tunnel, with the proxy's credentials, and is still checked
--FILE--
<?php

use Support\Nginx;

require __DIR__ . '/../../php-tests/support/harness.inc';
require __DIR__ . '/../../php-tests/http/raw_server.inc';
require __DIR__ . '/../../php-tests/support/runs.inc';

$nginx = new Nginx('return 200;', tls: true);
$log = scratch('log');
$proxy = raw_server(<<<PHP
    file_put_contents('$log', "\$request\\n");
    \$ends = [\$client, stream_socket_client('tcp://127.0.0.1:$nginx->port')];
    fwrite(\$client, "HTTP/1.1 200 OK\\r\\n\\r\\n");
    for (\$ready = \$ends; stream_select(\$ready, \$none, \$none, 60) && (\$bytes = fread(reset(\$ready), 8192)); \$ready = \$ends) {
        fwrite(\$ends[1 - key(\$ready)], \$bytes);
    }
    PHP);
use_proxy($proxy);
putenv('HTTPS_PROXY=' . str_replace('://', '://ann:secret@', $proxy));
putenv('SSL_CERT_FILE=' . Nginx::authority());

show_run('run', run_once('https://shop.invalid/cron'));
show('proxy', array_map(trim(...), array_values(preg_grep('/^(CONNECT|Proxy-Auth)/i', lines($log)))));
?>
--EXPECTF--
run: failed - Could not connect to shop.invalid:443: invalid peer certificate: certificate not valid for name "shop.invalid"%s
proxy: ["CONNECT shop.invalid:443 HTTP/1.1","Proxy-Authorization: Basic YW5uOnNlY3JldA=="]
