--TEST--
Upgrading the package under load loses no timer and fails no call, and runs in progress finish
--FILE--
<?php

require __DIR__ . '/machine.inc';

boot(FPM);
sh('dpkg --install ' . deb('older'));
$receiver = new Support\Receiver();
$nginx = front_of_fpm();
$site = $nginx->url();
$versions = static fn () => evaluate($site, '["fpm" => phpversion("scheduler"), "runtime" => schedule_stats()["version"]]');
$older = $versions()['fpm'];

// One run of each kind is in progress throughout, and the request holds a lock that another timer waits for.
$marks = scratch_folder('marks');
$bootstrap = write_php('bootstrap.php', <<<PHP
    function work(): string {
        file_put_contents('$marks/call', "\\n", FILE_APPEND);
        while (!file_exists('$marks/may-end')) {
            schedule_heartbeat() || throw new Exception('Told to wind up');
            time_nanosleep(0, 10_000_000);
        }
        return 'done';
    }
    PHP);
$receiver->hang('/slow');
$receiver->hang('/to-stop');
evaluate($site, "[
    schedule_in(0, '{$receiver->url('/slow')}', id: 'request', lock: 'one'),
    schedule_in(0, '{$receiver->url('/behind')}', id: 'behind', lock: 'one'),
    schedule_in(0, '{$receiver->url('/to-stop')}', id: 'to-stop'),
    schedule_in(0, new Scheduler\Call('work', bootstrap: '$bootstrap'), id: 'call'),
    schedule_in(0, new Scheduler\Command(['sh', '-c', 'echo >>$marks/command; until [ -e $marks/may-end ]; do sleep 0.05; done']), id: 'command'),
]");
$receiver->first('/slow');
$receiver->first('/to-stop');
wait_for_lines("$marks/call");
wait_for_lines("$marks/command");
$oldRuntime = evaluate($site, 'schedule_stats()["pid"]');

write_php('/var/www/html/load.php', "echo schedule_in('100ms', '{$receiver->url('/load')}?n=' . \$_GET['n']) ? 'stored' : '';");
$visitors = array_map(static fn (int $visitor) => start_php(<<<PHP
    for (\$n = 0; !file_exists('$marks/enough') && \$n < 100000; \$n++) {
        echo file_get_contents("{$site}load.php?n=$visitor-\$n") === 'stored' ? "$visitor-\$n" : 'failed', "\\n";
    }
    PHP), range(1, 4));
$moreLoad = static fn () => $receiver->wait(count($receiver->requests('/load')) + 300, '/load');

$moreLoad();
sh('dpkg --install ' . deb('newer'));
php('schedule_stats();');
$moreLoad();
touch("$marks/enough");
show('FPM is still the older version, and is served', $versions() === ['fpm' => $older, 'runtime' => NEWER]);

$stored = [];
foreach ($visitors as $visitor) {
    $visitor->wait();
    array_push($stored, ...explode("\n", trim($visitor->output())));
}
show('failed calls', array_values(preg_grep('/^\d+-\d+$/', $stored, PREG_GREP_INVERT)));
wait_for(static fn () => evaluate($site, 'iterator_count(schedule_list())') === 5, 'the timers to fire');
$fired = array_map(static fn (Support\Request $request) => $request->query('n'), $receiver->requests('/load'));
show('lost', array_values(array_diff($stored, $fired)));
show('fired twice', count($fired) - count(array_unique($fired)));
show('the lock is still held', $receiver->requests('/behind') === []);

php('schedule_stop("to-stop");');
$receiver->answer('/slow');
touch("$marks/may-end");
wait_for(static fn () => evaluate($site, 'schedule_stats()["running"] + schedule_stats()["waiting"]') === 0, 'the runs to end');
foreach (['request', 'behind', 'to-stop', 'call', 'command'] as $id) {
    show($id, evaluate($site, "array_column(schedule_history('$id'), 'outcome')"));
}
show('starts', [count($receiver->requests('/slow')), count(lines("$marks/call")), count(lines("$marks/command"))]);
wait_for(static fn () => sh("test -e /proc/$oldRuntime || echo gone") === 'gone', 'the older runtime to end');

sh('systemctl restart ' . FPM);
show('after a restart of FPM', $versions());
show_firing('then');
?>
--EXPECT--
FPM is still the older version, and is served: true
failed calls: []
lost: []
fired twice: 0
the lock is still held: true
request: ["succeeded"]
behind: ["succeeded"]
to-stop: ["stopped"]
call: ["succeeded"]
command: ["succeeded"]
starts: [1,1,1]
after a restart of FPM: {"fpm":"99.0.0","runtime":"99.0.0"}
then: "/fired"
