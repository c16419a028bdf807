<?php

declare(strict_types=1);

namespace Support;

use RuntimeException;

/**
 * A real php-fpm behind a real nginx. By default its pool runs as the test's user, and so shares its scheduler.
 * For a PHP without FPM, php-cgi serves FastCGI in its place, and only `pm.max_children` applies.
 */
final class Site
{
    /** The document root. */
    public readonly string $root;
    public readonly Nginx $nginx;
    private readonly string $folder;
    private readonly int $children;
    private Process $master;

    /**
     * @param array<string, string|int> $pool pool directives, such as 'pm.max_requests' or 'user'
     * @param array<string, string|int> $ini settings of the master
     * @param string $server more directives for nginx's `server` block
     */
    public function __construct(array $pool = [], private readonly array $ini = [], string $server = '')
    {
        $this->folder = scratch_folder('fpm');
        $this->root = "$this->folder/www";
        mkdir($this->root);
        $pool += ['listen' => "$this->folder/socket", 'listen.mode' => '0666'];
        $pool += ['pm' => 'ondemand', 'pm.max_children' => 8, 'catch_workers_output' => 'yes'];
        $pool += posix_geteuid() === 0 ? ['user' => 'root'] : [];
        $this->children = (int) $pool['pm.max_children'];
        $directives = implode("\n", array_map(static fn ($name, $value) => "$name = $value", array_keys($pool), $pool));
        write_file("$this->folder/fpm.conf", "[global]\nerror_log = $this->folder/log\n[www]\n$directives\n");
        $this->start();
        $this->nginx = new Nginx(<<<CONF
            root $this->root;
            $server
            location / {
                fastcgi_split_path_info ^(.+?\.php)(/.*)$;
                include /etc/nginx/fastcgi.conf;
                fastcgi_param HTTP_HOST \$http_host;
                fastcgi_param PATH_INFO \$fastcgi_path_info if_not_empty;
                fastcgi_index index.php;
                fastcgi_pass unix:$this->folder/socket;
            }
            CONF);
    }

    /** The php-fpm that belongs to this PHP, or null if it has none. */
    public static function binary(): ?string
    {
        $binary = getenv('PHP_FPM')
            ?: dirname(PHP_BINARY, 2) . '/sbin/' . str_replace('php', 'php-fpm', basename(PHP_BINARY));
        return is_executable($binary) ? $binary : null;
    }

    /** Writes a page, given with or without its opening tag, and returns its URL. */
    public function page(string $path, string $code): string
    {
        write_php($this->root . $path, $code);
        return $this->url($path);
    }

    public function url(string $uri = '/'): string
    {
        return $this->nginx->url($uri);
    }

    /** The body of a page that must answer 200. */
    public function get(string $uri): string
    {
        $response = Response::fetch($this->url($uri));
        return $response->status === 200
            ? $response->body
            : throw new RuntimeException("$uri answered $response->status: $response->body\n{$this->log()}");
    }

    public function masterPid(): int
    {
        return $this->master->pid;
    }

    public function log(): string
    {
        return implode("\n", lines("$this->folder/log"));
    }

    /** Starts FPM again after stop() or kill(). */
    public function start(): void
    {
        $ini = write_file("$this->folder/php.ini", "log_errors=1\ndisplay_errors=0\nopcache.enable=0\n");
        $options = ['-c', $ini, ...ini_arguments($this->ini)];
        if (self::binary() === null) {
            $env = ['PHP_FCGI_CHILDREN' => (string) $this->children, 'PHP_FCGI_MAX_REQUESTS' => '0'];
            $this->master = new Process([cgi_binary(), '-b', "$this->folder/socket", ...$options], $env);
            wait_for(fn () => @stream_socket_client("unix://$this->folder/socket"), 'php-cgi');
            return;
        }
        $this->untilReady(fn () => $this->master = new Process([
            self::binary(), '--nodaemonize', '--allow-to-run-as-root', '-y', "$this->folder/fpm.conf", ...$options,
        ]));
    }

    public function reload(): void
    {
        $this->untilReady(fn () => $this->master->signal(SIGUSR2));
    }

    /** Stops FPM; nginx stays. */
    public function stop(): void
    {
        $this->master->stop();
    }

    /** `kill -9` for FPM's master and workers. */
    public function kill(): void
    {
        $this->master->kill();
    }

    private function untilReady(callable $change): void
    {
        $starts = fn () => substr_count($this->log(), 'ready to handle connections');
        $before = $starts();
        $change();
        wait_for(fn () => $starts() > $before
            || (!$this->master->isRunning() && throw new RuntimeException($this->master->output())), 'php-fpm');
    }
}
