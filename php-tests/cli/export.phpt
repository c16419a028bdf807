--TEST--
An export and an import lose nothing
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/cli.inc';

$receiver = new Support\Receiver();
$receiver->answer('/broken', 500, "bytes \xff");
$receiver->hang('/slow');
$deep = array_reduce(range(1, 62), fn ($inner) => ['k' => $inner], [1]);
$arguments = ["\xff\0", 0.1 + 0.2, 1.0, -0.0, INF, NAN, PHP_INT_MIN, [3 => 'a', '$base64' => 'b', "\xfe" => [], '07' => null], $deep];
$app = write_php('app.php', 'function keep(...$all) { return md5(serialize($all)); } function alert($run) { throw new Exception(); }');

schedule_at('2040-01-01 00:00:00.000001', new Scheduler\Call('keep', $arguments, $app), "call\xff", "group\0", lock: "\xfe", timeout: 0);
schedule_in('1h', new Scheduler\Http(closed_url(), 'PUT', ['A' => ['1', "\xe4"]], ['a' => [1.5, 'b c']]), 'form');
schedule_in('1h', new Scheduler\Http(closed_url(), json: ['a' => new stdClass(), 'b' => 1.0]), 'json');
schedule_in('1 year', new Scheduler\Webhook('https://hooks.example/', [1], 'whsec_a2V5cw=='), 'webhook');
schedule_every('90.5s', Scheduler\Command::php($app, "\xff"), 'every', start: 'tomorrow', until: 4e9, times: 9, jitter: 2);
schedule_cron('0 9 * * 1#2', new Scheduler\Command(['env'], '/', ['A' => 'b']), 'cron', timezone: 'EDT', missed: Scheduler\Missed::RunAll);
schedule_pause('cron');
schedule_group('limited')->limit(3, 0.25);
schedule_group('limited')->pause();
schedule_in(0, $receiver->url('/held'), 'held', 'limited');
schedule_group('alerting')->onFailure(new Scheduler\Call('alert', [], $app));
schedule_in(0, $receiver->url('/broken'), 'failed', 'alerting', new Scheduler\Retry(1));
schedule_in(0, $receiver->url('/broken'), 'retrying', retry: new Scheduler\Retry(null, '1h', 1.5, '2h'));
[$failed] = wait_for_runs('failed');
[$retrying] = wait_for_runs('retrying');
wait_for_state(timer_ids('scheduler.on-failure')[0], Scheduler\State::Waiting);
schedule_group('scheduler.on-failure')->pause();
wait_for(fn () => schedule_stats()['running'] === 0);

show_cli('export', 'backup.jsonl');
$backup = file_get_contents(scratch('backup.jsonl'));
show('private', decoct(fileperms(scratch('backup.jsonl')) & 0777));
echo implode("\n", preg_grep('/"export"|"limited"|"every"|"end"/', explode("\n", $backup))), "\n";
$seen = fn () => [serialize(array_map(fn ($id) => $id === 'webhook' ? null : schedule_get($id), timer_ids())), timer_ids()];
$before = $seen();

ini_set('scheduler.app', 'copy');
show_cli('--app', 'copy', 'import', '--dry-run', 'backup.jsonl');
show('after a dry run', is_dir(scheduler_folder()));
show_cli('--app', 'copy', 'import', 'backup.jsonl');
show('the same to PHP', $seen() === $before);
show_result(cli_result(['--app', 'copy', 'import'], "\u{feff}" . str_replace("\n", "\r\n\r\n", $backup)));
show('the same export', cli('--app', 'copy', 'export') === $backup);

array_map(schedule_trigger(...), ["call\xff", 'failed', 'retrying']);
show('arguments', wait_for_runs("call\xff")[0]->result === json_encode(md5(serialize($arguments))));
foreach ([$failed, $retrying] as $first) {
    [$next] = wait_for_runs($first->timerId);
    show($first->timerId, [$next->id === $first->id, $next->attempt]);
}
show('ran in a paused group', count($receiver->requests('/held')));

ini_set('scheduler.app', 'busy');
schedule_every('1h', $receiver->url('/slow'), 'last-time', start: 'now', times: 1);
$run = $receiver->first('/slow');
cli_result(['--app', 'heir', 'import'], cli('--app', 'busy', 'export'));
$receiver->answer('/slow');
[$original] = wait_for_runs('last-time');
ini_set('scheduler.app', 'heir');
[$repeat] = wait_for_runs('last-time');
show('a run in progress is owed again', [$repeat->id === $original->id, $repeat->attempt]);
?>
--EXPECTF--
private: "600"
{"export":{"version":1}}
{"group":{"name":"limited","paused":true,"concurrency":3,"perSecond":0.25}}
{"timer":{"id":"every","group":"default","repeat":{"every":"1m 30s 500ms","start":{"at":"%s","text":"tomorrow"},"until":{"at":"2096-10-02T07:06:40Z"},"times":9,"overlap":"skip","missed":"run_once","jitter":"2s"},"action":{"command":{"argv":["%s","%s",{"$base64":"/w=="}],"php":{"binary":"%s","extension":"%s"}}},"progress":{"createdAt":"%s","next":{"planned":"%s","at":"%s"}}}}
{"timer":{"id":"held","group":"limited","at":"%s","action":{"http":{"url":"http://127.0.0.1:%d/held"}},"progress":{"createdAt":"%s","owed":[{"run":"%x","attempt":1,"at":"%s","cause":"due"}]}}}
{"end":{}}
Would import 10 timers and the settings of 3 groups
after a dry run: false
Imported 10 timers and the settings of 3 groups
the same to PHP: true
Imported 10 timers and the settings of 3 groups
the same export: true
arguments: true
failed: [true,2]
retrying: [true,2]
ran in a paused group: 0
a run in progress is owed again: [true,2]
