<?php

declare(strict_types=1);

namespace Support;

use RuntimeException;

/** A real nginx on loopback. */
final class Nginx
{
    public readonly int $port;
    public readonly string $folder;
    private readonly Process $process;

    /**
     * @param string $server the inside of its `server` block
     * @param bool $tls serve HTTPS, with a certificate for localhost and 127.0.0.1 from authority()
     * @param string $http more directives for its `http` block
     */
    public function __construct(string $server, private readonly bool $tls = false, string $http = '')
    {
        $this->port = free_port();
        $this->folder = scratch_folder('nginx');
        $ssl = $tls ? 'ssl' : '';
        if ($tls) {
            $keys = dirname(self::authority());
            $server = "ssl_certificate $keys/server.pem; ssl_certificate_key $keys/server.key; $server";
        }
        $config = write_file("$this->folder/nginx.conf", <<<CONF
            daemon off;
            master_process off;
            pid nginx.pid;
            events { worker_connections 1000; }
            http {
                access_log off;
                client_max_body_size 16m;
                keepalive_requests 10000000;
                client_body_temp_path body;
                fastcgi_temp_path fastcgi;
                proxy_temp_path proxy;
                scgi_temp_path scgi;
                uwsgi_temp_path uwsgi;
                $http
                server {
                    listen 127.0.0.1:$this->port $ssl backlog=4096;
                    $server
                }
            }
            CONF);
        $this->process = new Process(['nginx', '-p', $this->folder, '-e', 'stderr', '-c', $config]);
        wait_for(fn () => is_file("$this->folder/nginx.pid")
            || (!$this->process->isRunning() && throw new RuntimeException($this->process->output())), 'nginx');
    }

    /** The certificate of this test's own authority. A runtime trusts it when started with SSL_CERT_FILE set to it. */
    public static function authority(): string
    {
        $keys = scratch('tls');
        if (!is_dir($keys)) {
            mkdir($keys);
            self::certify("$keys/ca", ['-subj', '/CN=Test authority']);
            self::certify("$keys/server", [
                '-subj', '/CN=localhost', '-CA', "$keys/ca.pem", '-CAkey', "$keys/ca.key",
                '-addext', 'subjectAltName=DNS:localhost,IP:127.0.0.1', '-addext', 'basicConstraints=CA:FALSE',
            ]);
        }
        return "$keys/ca.pem";
    }

    public function url(string $uri = '/'): string
    {
        return ($this->tls ? 'https' : 'http') . "://127.0.0.1:$this->port$uri";
    }

    public function stop(): void
    {
        $this->process->stop();
    }

    /** @param list<string> $options */
    private static function certify(string $name, array $options): void
    {
        $openssl = new Process([
            'openssl', 'req', '-x509', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes',
            '-keyout', "$name.key", '-out', "$name.pem", ...$options,
        ]);
        $openssl->wait() === 0 || throw new RuntimeException($openssl->output());
    }
}
