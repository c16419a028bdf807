--TEST--
Timers, locks, limits, pauses and signatures span hosts, and apps stay apart
--FILE--
<?php

require __DIR__ . '/../../php-tests/support/harness.inc';

use Support\{Database, Host, Receiver};

$database = Database::named();
$receiver = new Receiver();
[$a, $b, $c] = Host::several(3, $database->url());
$later = "'{$receiver->url('/later')}'";

$a->value("schedule_in(3600, $later, id: 'one')");
show('read', $b->value("schedule_get('one')->action->url") === $receiver->url('/later'));
$b->value("schedule_in(3600, $later, id: 'one', group: 'moved')");
show('replaced', $a->value("schedule_get('one')->group"));
show('cancelled', [$c->value("schedule_cancel('one')"), $a->value("schedule_get('one')")]);

$ids = '["id", "ID", "id ", "ïd", "i\xffd", "id\0", "i\'d\\\\", str_repeat("\xfe", 255)]';
$a->value("array_map(fn (\$id) => schedule_in(3600, $later, id: \$id, group: \$id) === \$id, $ids)");
show('ids differ by their bytes', $b->value("array_filter($ids, fn (\$id) => schedule_get(\$id)->group !== \$id "
    . '|| schedule_group($id)->stats()["waiting"] !== 1) === []'));
foreach (['other', 'Default'] as $app) {
    $apart = new Host($database->url(), ['scheduler.app' => $app]);
    show("app $app", $apart->value('[schedule_get("id"), schedule_cancel("id"), schedule_stats()["waiting"]]'));
}

$receiver->hang('/hang');
$a->value("schedule_in(0, '{$receiver->url('/hang')}', id: 'hanging', lock: 'door')");
$request = $receiver->first('/hang');
$verify = 'schedule_verify("GET", "/hang", ' . var_export($request->headers, true) . ', "")->timerId';
show('verified', array_map(fn (Host $host) => $host->value($verify), [$a, $b, $c]));
show_error(fn () => $apart->value($verify));

$hosts = $b->status()['hosts'];
[$runner] = array_values(array_filter($hosts, fn (array $host) => $host['running'] > 0));
show('hosts', [count($hosts), array_column($runner['runs'], 'timerId')]);
show('status', substr_count($b->cli('status'), 'running "hanging"'));
$page = new Support\Site(ini: $b->ini);
$page->page('/index.php', 'schedule_dashboard(fn () => true);');
show('page', preg_match("~process {$runner['pid']},[^<]*</td><td><a[^>]*>hanging</a>~", $page->get('/index.php')));

$bystanders = array_filter([$a, $b, $c], fn (Host $host) => $host->pid() !== $runner['pid']);
$bystander = reset($bystanders);
$bystander->value("schedule_in(0, '{$receiver->url('/locked')}', lock: 'door')");
$bystander->value("schedule_in(0, '{$receiver->url('/free')}')");
$receiver->first('/free');
show('the lock holds elsewhere', $receiver->requests('/locked'));
show('stopped from elsewhere', $bystander->value("schedule_stop('hanging')"));
$receiver->first('/locked');
show('outcome', $c->value("schedule_history('hanging')[0]->outcome"));

$a->value("[schedule_group('few')->limit(concurrency: 2), schedule_group('few')->pause()]");
$receiver->answer('/few', delay: 0.05);
foreach ([$a, $b, $c] as $host) {
    $host->value("array_map(fn () => schedule_in(0, '{$receiver->url('/few')}', group: 'few'), range(1, 8))");
}
show('paused everywhere', $receiver->requests('/few'));
$b->value("schedule_group('few')->resume()");
show('at most two at once', max(array_column($receiver->wait(24, '/few'), 'concurrent')) <= 2);

$sink = new Support\Nginx('access_log hits time; return 204;', http: 'log_format time $msec;');
$onlooker = new Host($database->url(), ['scheduler.autostart' => 0]);
$pausing = $onlooker->start("for (\$stats = null; !\$stats || \$stats['running'] < 200; \$stats = schedule_stats()) {
        (\$stats['waiting'] ?? 0) < 500
            && schedule_batch(fn () => array_map(fn () => schedule_in(0, '{$sink->url()}'), range(1, 5000)));
        usleep(5000);
    }
    schedule_group('default')->pause();
    echo microtime(true);");
show('paused in mid-backlog', $pausing->wait() === 0);
wait_for(fn () => $a->value('schedule_stats()["running"]') === 0);
$late = array_filter(lines("$sink->folder/hits"), fn (string $time) => (float) $time > (float) $pausing->output());
show('a pause also holds what others have claimed ahead', count($late) <= 3 * 16);
$onlooker->value('schedule_shutdown()');

$c->value('schedule_shutdown()');
show('hosts after one has left', count($a->status()['hosts']));
?>
--EXPECTF--
read: true
replaced: "moved"
cancelled: [true,null]
ids differ by their bytes: true
app other: [null,false,0]
app Default: [null,false,0]
verified: ["hanging","hanging","hanging"]
RuntimeException: %ssignature does not match%s
hosts: [3,["hanging"]]
status: 1
page: 1
the lock holds elsewhere: []
stopped from elsewhere: true
outcome: "stopped"
paused everywhere: []
at most two at once: true
paused in mid-backlog: true
a pause also holds what others have claimed ahead: true
hosts after one has left: 2
