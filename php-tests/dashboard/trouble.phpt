--TEST--
The page says when nothing fires, and when the scheduler cannot be used
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$site = new Support\Site(ini: ['scheduler.autostart' => 0]);
$site->page('/index.php', <<<'PHP'
    schedule_at(time() - 5, 'http://127.0.0.1:1/', id: 'due');
    schedule_dashboard(fn () => true);
    echo schedule_metrics();
    PHP);
$page = $site->get('/index.php?s_view=timer&s_id=due');
foreach (['Not firing', 'scheduler.autostart is 0', 'no lock or limit holds it back', "\nscheduler_firing 0"] as $text) {
    show(trim($text), str_contains($page, $text));
}

$site = new Support\Site(ini: ['scheduler.dir' => write_file('a-file', '')]);
$page = Support\Response::fetch($site->page('/index.php', 'schedule_dashboard(fn () => true);'));
show('unusable', [$page->status, str_contains($page->body, "Cannot use the scheduler's folder")]);
?>
--EXPECT--
Not firing: true
scheduler.autostart is 0: true
no lock or limit holds it back: true
scheduler_firing 0: true
unusable: [503,true]
