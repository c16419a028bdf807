--TEST--
WordPress: no event is lost while the site or the scheduler is out of order
--FILE--
<?php

require __DIR__ . '/setup.inc';

$blog = new Support\WordPress(new Support\MariaDb());
$blog->addPlugin();
$root = $blog->site->root;
$spawned = fn () => count(preg_grep('/wp-cron/', lines("$root/requests")));

schedule_group('wordpress')->pause();
$blog->visit("wp_schedule_single_event(time(), 'probe', ['after the update']);");
$blog->visit();
show('visitors start cron', $spawned());
[$id] = timer_ids();
write_php("$root/.maintenance", '$upgrading = time(); touch(__DIR__ . "/refused");');
schedule_group('wordpress')->resume();
schedule_trigger($id);
wait_for(fn () => is_file("$root/refused"), 'the request');
wait_for_runs($id);
show('in maintenance', [$blog->notes(), schedule_get($id)->interval]);
unlink("$root/.maintenance");
schedule_trigger($id);
wait_until_no_timer();
show('afterwards', array_unique($blog->notes()));

schedule_group('wordpress')->pause();
$blog->visit("wp_schedule_single_event(time() - 600, 'probe', ['overdue']);");
$blog->visit();
show('visitors start overdue cron', $spawned());

$blog->visit("update_option('siteurl', 'https://blog.invalid');");
show('new address', schedule_get($id)->action->url);
$blog->visit("add_filter('cron_request', fn (\$request) => ['url' => 'http://127.0.0.1/wp-cron.php', 'args' => ['headers' => ['Host' => 'blog']]]);
    wp_schedule_single_event(time() + 5, 'probe', ['filtered']);");
show('cron_request', [schedule_get($id)->action->url, schedule_get($id)->action->headers]);
schedule_cancel($id);

show('page', $blog->visit("ini_set('scheduler.app', 'broken'); touch('" . dirname(scheduler_folder()) . "/broken');
    ini_set('error_log', '$root/errors'); return 'served';"));
show('logged', str_contains(lines("$root/errors")[0], 'Scheduler cannot set the timer for WP-Cron'));
?>
--EXPECT--
visitors start cron: 0
in maintenance: [[],60]
afterwards: ["after the update"]
visitors start overdue cron: 1
new address: "https://blog.invalid/wp-cron.php"
cron_request: ["http://127.0.0.1/wp-cron.php",{"Host":"blog"}]
page: "served"
logged: true
