<?php

declare(strict_types=1);

namespace Support;

/** Debian's WordPress, installed behind php-fpm, with no events and no way to reach another host. */
final class WordPress
{
    public readonly Site $site;

    public function __construct(private readonly MariaDb $database, private readonly string $name = 'blog')
    {
        $this->site = new Site(server: 'rewrite ^/[a-z]+(/[^/]+\.php)$ $1;');
        $root = $this->site->root;
        foreach (glob('/usr/share/wordpress/*') ?: [] as $file) {
            is_dir($file) || copy($file, "$root/" . basename($file));
        }
        foreach (['wp-admin', 'wp-includes'] as $folder) {
            symlink("/usr/share/wordpress/$folder", "$root/$folder");
        }
        write_file("$root/wp-content/mu-plugins/probe.php", (string) file_get_contents(__DIR__ . '/probe.php'));
        $database->admin()->exec("CREATE DATABASE $name");
        $this->configure();
        $this->site->page('/install.php', 'define("WP_INSTALLING", true); require "wp-load.php";
            require ABSPATH . "wp-admin/includes/upgrade.php";
            wp_install("Test", "admin", "admin@example.com", false, "", "secret");
            foreach (["siteurl", "home"] as $option) {
                update_option($option, "' . $this->site->url('') . '");
            }
            update_option("cron", ["version" => 2]);');
        $this->site->get('/install.php');
    }

    /** @param array<string, string|int|bool> $constants more of them for wp-config.php */
    public function configure(array $constants = []): void
    {
        $constants += [
            'DB_NAME' => $this->name,
            'DB_USER' => 'root',
            'DB_PASSWORD' => '',
            'DB_HOST' => "localhost:{$this->database->folder}/socket",
            'WP_HTTP_BLOCK_EXTERNAL' => true,
        ];
        $this->site->page('/wp-config.php', 'foreach (' . var_export($constants, true) . ' as $name => $value) {
                define($name, $value);
            }
            $table_prefix = "wp_";
            require ABSPATH . "wp-settings.php";');
    }

    public function addPlugin(): void
    {
        $plugin = dirname(__DIR__, 2) . '/integrations/wordpress/scheduler.php';
        copy($plugin, $this->site->root . '/wp-content/mu-plugins/scheduler.php');
    }

    /** Runs code in a visitor's request, and returns what the code returns. */
    public function visit(string $code = '', string $under = ''): mixed
    {
        $this->site->page('/visit.php', "require 'wp-load.php'; echo json_encode((function () { $code })());");
        return json_decode($this->site->get("$under/visit.php"), true, flags: JSON_THROW_ON_ERROR);
    }

    /** @return list<string> the events that have run, once there are $count */
    public function notes(int $count = 0): array
    {
        $file = $this->site->root . '/notes';
        return $count > 0 ? wait_for_lines($file, $count) : lines($file);
    }
}
