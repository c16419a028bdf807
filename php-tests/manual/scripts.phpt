--TEST--
The scripts in the docs run, and so do the timers that they make
--EXTENSIONS--
pcntl
--FILE--
<?php

use Support\Manual;

require __DIR__ . '/../support/harness.inc';

$receiver = new Support\Receiver();
$application = <<<'PHP'
    namespace App { class Mail { function welcome(int $user) { return "welcome $user"; } } }
    namespace { class Ranking { static function refresh() { return 'ranked'; } } }
    PHP;
foreach (['vendor/autoload.php', 'srv/shop/current/bootstrap.php'] as $file) {
    write_php($file, $application);
}
foreach (['backup.php', 'srv/shop/bin/import.php', 'srv/shop/current/bin/backup.php'] as $file) {
    write_php($file, 'echo basename(__FILE__), $argv[1] ?? "";');
}
write_file('srv/shop/uploads/picture', '');

// What an example takes from the text around it.
$context = <<<'PHP'
    $orders = [(object) ['id' => 7, 'remindAt' => new DateTime('+1 day')]];
    $loop = new Scheduler\Loop();
    PHP;
$fake = '$fake = schedule_fake(); schedule_in(0, new Scheduler\Call("Ranking::refresh"));';
$fire = <<<'PHP'
    foreach (iterator_to_array(schedule_list()) as $timer) {
        $timer->action instanceof Scheduler\Webhook
            ? schedule_cancel($timer->id) && print("a webhook is stored\n")
            : schedule_trigger($timer->id);
    }
    schedule_run_due();
    $runs = array_map(fn ($run) => rtrim("{$run->outcome->value} $run->result $run->error") . "\n", schedule_history());
    sort($runs);
    echo implode($runs);
    PHP;

foreach (Manual::examples('script') as $number => $example) {
    $ini = ['scheduler.app' => "example-$number", 'scheduler.autostart' => 0, 'scheduler.bootstrap' => scratch('vendor/autoload.php')];
    $before = count($receiver->requests());
    $code = $example->localized($receiver->url(''), scratch());
    $output = run_php(implode("\n", [$context, str_starts_with($code, '$fake->') ? $fake : '', $code, $fire]), $ini);
    $requests = array_map(fn ($request) => rtrim("$request->method $request->uri $request->body") . "\n", array_slice($receiver->requests(), $before));
    sort($requests);
    echo "== {$example->title()}\n", preg_replace('/(tick\n)+/', "ticks\n", $output), implode($requests);
}
?>
--EXPECTF--
== README.md, php-scheduler
succeeded
succeeded
succeeded
GET /cron/remind.php?order=42
GET /refresh-ranking.php
GET /turn-timeout.php?table=7
== README.md, What it does
succeeded "welcome 42"
succeeded backup.php
== docs/actions.md, Http
succeeded
succeeded
GET /cron.php
POST /remind.php {"order":42}
== docs/actions.md, Webhook
a webhook is stored
== docs/actions.md, Call
succeeded "welcome 42"
== docs/actions.md, Command
succeeded
succeeded import.php--full
== docs/api.md, The PHP API
succeeded
succeeded
succeeded "ranked"
succeeded backup.php
GET /cron/remind.php?order=42
GET /turn-timeout.php?table=7
== docs/api.md, Batches
succeeded
GET /remind.php?order=7
== docs/cron.md, Cron expressions
%s %d %s 09:00
%s %d %s 09:00
%s %d %s 09:00
succeeded
GET /cron/digest.php
== docs/deploying.md, Releases behind a symlink
succeeded "ranked"
succeeded backup.php
== docs/loop.md, Closures on timers
ticks
== docs/loop.md, Timing
== docs/testing.md, Moving the clock
failed  RuntimeException: The mail server is down in %s
failed  RuntimeException: The mail server is down in %s
succeeded
