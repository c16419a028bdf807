--TEST--
The web pages in the docs work behind php-fpm, for a stranger, an administrator and the scheduler
--FILE--
<?php

use Support\Manual;
use Support\Response;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

$site = new Support\Site(ini: ['session.save_path' => scratch_folder('sessions')]);
$login = Response::fetch($site->page('/login.php', 'session_start(); $_SESSION["role"] = "admin";'));
$admin = ['Cookie' => strtok($login->headers['set-cookie'], ';')];

foreach (Manual::examples('page') as $number => $example) {
    $url = $site->page("/$number.php", $example->localized($site->url(''), scratch()));
    $run = run_once($url);
    echo "== {$example->title()}\n";
    show('stranger, administrator, scheduler', [Response::fetch($url)->status, Response::fetch($url, headers: $admin)->status, $run->status]);
    show('the scheduler got', explode("\n", (string) $run->result)[0]);
}
?>
--EXPECTF--
== README.md, What it does
stranger, administrator, scheduler: [403,403,200]
the scheduler got: ""
== docs/dashboard.md, The control page and metrics
stranger, administrator, scheduler: [403,200,403]
the scheduler got: "Forbidden"
== docs/dashboard.md, Metrics
stranger, administrator, scheduler: [200,200,200]
the scheduler got: "# HELP scheduler_timers Stored timers, by state."
== docs/signing.md, Signed requests
stranger, administrator, scheduler: [403,403,200]
the scheduler got: "Attempt 1 of timer %s"
