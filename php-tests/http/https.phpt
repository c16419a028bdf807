--TEST--
HTTPS checks the certificate against the system's roots
--FILE--
<?php

use Support\Nginx;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

$nginx = new Nginx('return 200 "over $scheme";', tls: true);
show_run('unknown authority', run_once($nginx->url()));
show_run('no TLS there', run_once(str_replace('http:', 'https:', (new Nginx('return 200;'))->url())));

$stop = function (): void {
    $runtime = runtime_pid();
    $supervisor = supervisor_pid($runtime);
    schedule_shutdown();
    wait_for_exit($runtime, $supervisor);
};
$stop();
putenv('SSL_CERT_FILE=' . Nginx::authority());
show_run('known authority', run_once($nginx->url()));
show_run('by name', run_once("https://localhost:$nginx->port/"));
$elsewhere = free_port();
$other = new Nginx("listen 127.0.0.2:$elsewhere ssl; return 200;", tls: true);
show_run('wrong name', run_once("https://127.0.0.2:$elsewhere/"));

$stop();
putenv('SSL_CERT_FILE=' . write_file('none.pem', ''));
putenv('SSL_CERT_DIR=' . scratch_folder('none'));
show_run('no system roots', run_once($nginx->url()));
?>
--EXPECTF--
unknown authority: failed - Could not connect to 127.0.0.1:%d: invalid peer certificate: UnknownIssuer
no TLS there: failed - Could not connect to 127.0.0.1:%d: received corrupt message%s
known authority: succeeded 200 over https
by name: succeeded 200 over https
wrong name: failed - Could not connect to 127.0.0.2:%d: invalid peer certificate: certificate not valid for name "127.0.0.2"%s
no system roots: failed - Could not connect to 127.0.0.1:%d: invalid peer certificate: UnknownIssuer
