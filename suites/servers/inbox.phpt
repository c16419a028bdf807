--TEST--
A row in scheduler_inbox becomes a timer if and only if its transaction commits
--FILE--
<?php

require __DIR__ . '/../../php-tests/support/harness.inc';

use Support\{Database, Host, Receiver};

$database = Database::named();
$receiver = new Receiver();
[$a, $b] = Host::several(2, $database->url());
$group = $database instanceof Support\Postgres ? '"group"' : '`group`';
$insert = function (PDO $on, string $url, int|float|null $time = null, array $more = []): void {
    $columns = implode(', ', ['exectime', 'url', ...array_keys($more)]);
    $on->prepare("INSERT INTO scheduler_inbox ($columns) VALUES (?" . str_repeat(', ?', count($more) + 1) . ')')
        ->execute([$time ?? time(), $url, ...array_values($more)]);
};

[$slow, $undone, $quick] = [$database->connect(), $database->connect(), $database->connect()];
$slow->beginTransaction();
$insert($slow, $receiver->url('/slow'));
$undone->beginTransaction();
$insert($undone, $receiver->url('/undone'));
$insert($quick, $receiver->url('/quick'));
$receiver->first('/quick');
show('while two are open', $receiver->uris());
$undone->rollBack();
$slow->commit();
$receiver->first('/slow');

$insert($quick, " {$receiver->url('/x')}\r\n", 4_000_000_000.25, ['id' => 'größe 😀', $group => 'mail']);
$insert($quick, $receiver->url('/elsewhere'), more: ['app' => 'Default']);
$timer = wait_for(fn () => $b->value('schedule_get("größe 😀")'));
show('timer', [$timer['group'], $timer['nextAt']['date'], $timer['action']['url'] === $receiver->url('/x')]);
$insert($quick, $receiver->url('/replaced'), more: ['id' => 'größe 😀']);
$receiver->first('/replaced');

$insert($quick, "ftp://it's\\", more: ['id' => '<b>']);
$insert($quick, $receiver->url('/mended'), 60);
$insert($quick, $receiver->url('/bad'), time() * 1000);
$insert($quick, $receiver->url('/bad'), 20270102120000);
$insert($quick, $receiver->url('/bad'), more: ['id' => str_repeat('é', 200)]);
$insert($quick, $receiver->url('/' . str_repeat('x', 100_000)));
$insert($quick, $receiver->url('/good'));
$receiver->first('/good');
foreach ($quick->query("SELECT error FROM scheduler_inbox WHERE error <> '' ORDER BY seq") as [$error]) {
    echo $error, "\n";
}
show('shown', [$a->status()['inbox']['refused'], substr_count($a->cli('status'), 'id "<b>": url must')]);
$site = new Support\Site(ini: $b->ini);
$site->page('/index.php', 'schedule_dashboard(fn () => true);');
show('on the page', substr_count($site->get('/index.php'), '&lt;b&gt;&quot;: url must'));
$quick->exec('UPDATE scheduler_inbox SET exectime = ' . time() . ", error = '' WHERE exectime = 60");
$receiver->first('/mended');
show('fired', $receiver->uris());

// More than one tick takes, for a host that is only ever started by cron.
$quick->beginTransaction();
foreach (range(1, 600) as $i) {
    $insert($quick, $receiver->url("/many?$i"), time() - 1, ['app' => 'cron']);
}
$quick->commit();
$diskless = new Host($database->url(), ['scheduler.autostart' => 0, 'scheduler.app' => 'cron']);
show('run_due', [$diskless->value('schedule_run_due()'), count($receiver->requests('/many'))]);
?>
--EXPECTF--
while two are open: ["/quick"]
timer: ["mail","2096-10-02 07:06:40.250000",true]
url must be a URL that starts with http:// or https://
exectime must be a Unix time, 60 given, which looks like a delay; add the present time
exectime must be a Unix time in seconds, %d given, which looks like milliseconds
exectime must be a Unix time, 20270102120000 given, which looks like a date; use UNIX_TIMESTAMP()
id must be at most 255 bytes long
url must be at most 16 KiB long
shown: [6,1]
on the page: 1
fired: ["/quick","/slow","/replaced","/good","/mended"]
run_due: [600,600]
