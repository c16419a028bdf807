--TEST--
Under systemd, timers resume with FPM's unit, and the package's own unit fires them without FPM
--FILE--
<?php

require __DIR__ . '/machine.inc';

boot(FPM);
sh('dpkg --install ' . deb('older'));
$receiver = new Support\Receiver();
$site = front_of_fpm()->url();
$ticks = static fn () => $receiver->wait(count($receiver->requests('/tick')) + 3, '/tick');
$unit = static fn () => basename(php('readfile("/proc/" . schedule_stats()["pid"] . "/cgroup");'));
$outcomes = static function (string $id): string {
    wait_for(static fn () => php("echo schedule_get('$id')?->state->value;") !== 'running', "$id to end");
    return php("echo implode(' ', array_map(fn (\$run) => \$run->outcome->value, array_reverse(schedule_history('$id'))));");
};
$marks = scratch_folder('marks');
$startJob = static function (string $id) use ($marks): void {
    $job = "echo >>$marks/$id; until [ -e $marks/$id-may-end ]; do sleep 0.05; done";
    php("schedule_in(0, new Scheduler\Command(['sh', '-c', '$job']), id: '$id');");
    wait_for_lines("$marks/$id");
};

evaluate($site, "schedule_every('50ms', '{$receiver->url('/tick')}')");
show('the runtime is in', $unit());

echo "-- a restart of FPM signals every process of its unit\n";
$startJob('cut');
$bootstrap = write_php('bootstrap.php', <<<PHP
    function work(): void {
        file_put_contents('$marks/call', "\\n", FILE_APPEND);
        count(file('$marks/call')) > 1 || time_nanosleep(600, 0);
    }
    PHP);
php("schedule_in(0, new Scheduler\Call('work', bootstrap: '$bootstrap'), id: 'call');");
wait_for_lines("$marks/call");
sh('systemctl restart ' . FPM);
$ticks();
wait_for_lines("$marks/cut", 2);
touch("$marks/cut-may-end");
show('its command', $outcomes('cut'));
wait_for_lines("$marks/call", 2);
show('its call', $outcomes('call'));

echo "-- the package's unit\n";
$service = PACKAGE . '@www-data';
sh('systemctl stop ' . FPM . "; systemctl start $service");
$ticks();
show('the runtime is in', $unit());
sh("systemctl kill --signal=KILL $service");
$ticks();

$startJob('upgraded');
$main = sh("systemctl show --property=MainPID $service");
sh('dpkg --install ' . deb('newer'));
show('after an upgrade', php('echo schedule_stats()["version"];'));
$ticks();
show('the unit goes on', sh("systemctl show --property=MainPID $service") === $main);
touch("$marks/upgraded-may-end");
show('its command', $outcomes('upgraded'));

$startJob('spared');
sh("systemctl stop --no-block $service");
wait_for(static fn () => sh("systemctl is-active $service || true") === 'deactivating', 'it to be stopping');
touch("$marks/spared-may-end");
wait_for(static fn () => sh("systemctl is-active $service || true") !== 'deactivating', 'it to stop');
show('after a stop', sh("systemctl is-active $service || true"));
show('its command', $outcomes('spared'));
?>
--EXPECTF--
the runtime is in: "php%f-fpm.service"
-- a restart of FPM signals every process of its unit
its command: "interrupted succeeded"
its call: "interrupted succeeded"
-- the package's unit
the runtime is in: "php%f-scheduler@www-data.service"
after an upgrade: "99.0.0"
the unit goes on: true
its command: "succeeded"
after a stop: "inactive"
its command: "succeeded"
