<?php

// What a dispatch costs through each framework adapter, in a php-fpm request.

declare(strict_types=1);

namespace Bench;

use Support\LaravelApp;
use Support\MariaDb;
use Support\SymfonyApp;
use Support\WordPress;

require __DIR__ . '/../../suites/laravel/LaravelApp.inc';
require __DIR__ . '/../../suites/symfony/SymfonyApp.inc';
require __DIR__ . '/../../suites/wordpress/WordPress.inc';

/** Code for a request, which returns the microseconds that each of many runs of $call took. */
$timed = static fn (string $call, string $prepare = ''): string => '$times = [];
    for ($turn = 0; $turn < ' . scaled(300) . "; \$turn++) {
        $prepare;
        \$start = hrtime(true);
        $call;
        \$times[] = (hrtime(true) - \$start) / 1e3;
    }
    return \$times;";

[$laravel, $symfony, $wordpress] = [new LaravelApp(), new SymfonyApp(), new WordPress(new MariaDb())];
$wordpress->addPlugin();

// The plugin does its work as the request ends, so that hook is timed, apart from WordPress's own write.
$finish = 'do_action("shutdown")';
$quietly = 'remove_action("shutdown", "wp_ob_end_flush_all", 1); ';
$schedule = 'wp_unschedule_hook("probe"); wp_schedule_single_event(time() + 7200 - $turn, "probe")';
$requests = [
    'schedule_in() alone' => static fn () => $laravel->web($timed('schedule_in(3600, new \Scheduler\Call("time"))')),
    'Laravel dispatch()' => static fn () => $laravel->web($timed('dispatch(new Job(""))->delay(3600)')),
    'Symfony dispatch()' => static fn () => $symfony->web(
        $timed('$bus->dispatch(new Message(""), [new \Symfony\Component\Messenger\Stamp\DelayStamp(3_600_000)])'),
    ),
    'WordPress, a new first event' => static fn () => $wordpress->visit($quietly . $timed($finish, $schedule)),
    'WordPress, any other request' => static fn () => $wordpress->visit($quietly . $timed($finish)),
];

table('A delayed job, flushed', medians(array_map(static fn (callable $request) => static function () use ($request) {
    /** @var list<float> $times */
    $times = $request();
    return spread($times, 'us');
}, $requests)));
