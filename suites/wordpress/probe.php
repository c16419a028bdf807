<?php

declare(strict_types=1);

// A must-use plugin for the tests. Only events whose hook is "probe" can be scheduled; they note their label.

add_filter('schedule_event', static fn (object $event) => $event->hook === 'probe' ? $event : false);
add_filter('cron_schedules', static fn (array $all) => $all + ['often' => ['interval' => 2, 'display' => 'Often']]);
add_filter('pre_wp_mail', '__return_true');
add_action('probe', static function (string $label, string $code = ''): void {
    file_put_contents(ABSPATH . 'notes', "$label\n", FILE_APPEND);
    eval($code);
}, 10, 2);

// WordPress's own requests go nowhere, so whatever runs an event was the scheduler.
add_filter('pre_http_request', static function (mixed $answer, array $arguments, string $url): WP_Error {
    file_put_contents(ABSPATH . 'requests', "$url\n", FILE_APPEND);
    delete_transient('doing_cron');
    return new WP_Error('blocked');
}, 10, 3);
