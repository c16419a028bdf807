<?php

/**
 * Plugin Name: Scheduler
 * Description: Runs WP-Cron events on time, with no visitors. Needs the scheduler extension for PHP.
 * Requires PHP: 8.1
 */

// phpcs:disable PSR1.Files.SideEffects -- A must-use plugin is one file.

declare(strict_types=1);

namespace Scheduler\Integration\WordPress;

use Scheduler\Http;
use Throwable;

/**
 * Keeps one timer for each site, which requests wp-cron.php when the next event is due.
 *
 * wp-cron.php answers 200 before it loads WordPress, so an answer proves nothing. The timer therefore repeats until
 * WordPress moves it on to a later event.
 */
final class Cron
{
    private const GROUP = 'wordpress';
    private const REPEAT_SECONDS = 60;
    /** A day's worth, after which the timer of a site that is gone goes too. */
    private const REPEATS = 1440;

    /** @var array<int, true> the sites whose events or address this request has changed */
    private array $changed = [];

    public function register(): void
    {
        foreach (['add_option_cron', 'update_option_cron', 'update_option_siteurl'] as $hook) {
            add_action($hook, function (): void {
                $this->changed[get_current_blog_id()] = true;
            });
        }
        add_action('wp_uninitialize_site', function (\WP_Site $site): void {
            unset($this->changed[$site->id]);
            self::guarded(static fn () => schedule_cancel(self::timerId($site->id)));
        }, PHP_INT_MAX);
        add_action('init', $this->relieveVisitors(...), 0);
        // Not sooner: while this request runs, it may write back a list of events from which one has since run.
        add_action('shutdown', fn () => self::guarded($this->finishRequest(...)), PHP_INT_MAX);
    }

    /** A visitor would race the timer for WordPress's lock, which is not atomic. They step in if the timer fails. */
    private function relieveVisitors(): void
    {
        if ((self::firstTime(get_option('cron')) ?? PHP_INT_MAX) > time() - 2 * self::REPEAT_SECONDS) {
            remove_action('init', 'wp_cron');
        }
    }

    private function finishRequest(): void
    {
        if (wp_installing()) {
            return;
        }
        $site = get_current_blog_id();
        // An event that crashed has left this request's lock behind, which would hold up the others.
        if (wp_doing_cron() && get_transient('doing_cron') === ($GLOBALS['doing_wp_cron'] ?? null)) {
            delete_transient('doing_cron');
        }
        if (isset($this->changed[$site]) || self::isTimerWrong($site)) {
            self::setTimer();
        }
        foreach (array_diff([...array_keys($this->changed), ...self::sitesToCheck()], [$site]) as $other) {
            switch_to_blog($other);
            try {
                self::setTimer();
            } finally {
                restore_current_blog();
            }
        }
    }

    private static function isTimerWrong(int $site): bool
    {
        $next = self::firstTime(get_option('cron'));
        if (wp_doing_cron() && ($next === null || $next > time())) {
            return true;
        }
        $timer = schedule_get(self::timerId($site));
        return $next !== null
            && ($timer === null || (int) $timer->nextAt?->getTimestamp() > max($next, time() + self::REPEAT_SECONDS));
    }

    /** For the current site. Whole seconds keep two requests from racing for WordPress's lock. */
    private static function setTimer(): void
    {
        $id = self::timerId(get_current_blog_id());
        $next = self::storedFirstTime();
        // Another request may change the events, and set the timer, between this one's reading and setting.
        do {
            $next === null
                ? schedule_cancel($id)
                : schedule_every(
                    self::REPEAT_SECONDS,
                    self::request(),
                    $id,
                    self::GROUP,
                    start: max($next, time() + 1),
                    times: self::REPEATS,
                );
            [$set, $next] = [$next, self::storedFirstTime()];
        } while ($next !== $set);
    }

    /** The request that WordPress would make, less the key to a lock that it has not taken. */
    private static function request(): Http
    {
        // Left to itself, site_url() takes the scheme of the present request.
        $scheme = str_starts_with((string) get_option('siteurl'), 'https:') ? 'https' : 'http';
        $default = ['url' => site_url('wp-cron.php', $scheme), 'key' => '', 'args' => []];
        /** @var array{url: string, args?: array{headers?: array<string, string>}} $request */
        $request = apply_filters('cron_request', $default, '');
        return new Http($request['url'], 'POST', $request['args']['headers'] ?? [], '');
    }

    /** @return list<int> once a day, every site of a network, since some may never see a visitor */
    private static function sitesToCheck(): array
    {
        if (!is_multisite() || get_site_transient('scheduler_checked') !== false) {
            return [];
        }
        set_site_transient('scheduler_checked', true, 86400);
        /** @var list<int> */
        return get_sites(['fields' => 'ids', 'number' => 0, 'archived' => 0, 'spam' => 0, 'deleted' => 0]);
    }

    /** A site is known by its tables: its address and folder may change, and a copy of it has other tables. */
    private static function timerId(int $site): string
    {
        /** @var \wpdb $wpdb */
        $wpdb = $GLOBALS['wpdb'];
        // The SQLite plugin names its file in FQDB.
        [$name, $host, $file] = array_map(
            static fn (string $setting) => defined($setting) ? (string) constant($setting) : '',
            ['DB_NAME', 'DB_HOST', 'FQDB'],
        );
        return "wordpress:$name:{$wpdb->get_blog_prefix($site)}:" . hash('crc32b', $host . $file);
    }

    /** From the database, since the cached option is as old as the request. */
    private static function storedFirstTime(): ?int
    {
        /** @var \wpdb $wpdb */
        $wpdb = $GLOBALS['wpdb'];
        $events = $wpdb->get_var("SELECT option_value FROM $wpdb->options WHERE option_name = 'cron'");
        if ($wpdb->last_error !== '') {
            throw new \RuntimeException("Cannot read the events: $wpdb->last_error");
        }
        return self::firstTime(maybe_unserialize($events ?? ''));
    }

    private static function firstTime(mixed $events): ?int
    {
        $times = array_filter(array_keys(is_array($events) ? array_filter($events) : []), is_numeric(...));
        return $times === [] ? null : (int) ceil((float) min($times));
    }

    /** Trouble with the scheduler must not break a page. */
    private static function guarded(callable $work): void
    {
        try {
            $work();
        } catch (Throwable $error) {
            error_log("Scheduler cannot set the timer for WP-Cron: {$error->getMessage()}");
        }
    }
}

if (defined('ABSPATH') && extension_loaded('scheduler')) {
    (new Cron())->register();
}
