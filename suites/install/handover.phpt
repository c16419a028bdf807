--TEST--
A runtime hands over only to a version that is higher and can start, and no older one comes back
--FILE--
<?php

require __DIR__ . '/machine.inc';

$module = scratch('scheduler.so');
$install = static fn (string $age) => sh('dpkg-deb --fsys-tarfile ' . deb($age)
    . " | tar -xO --wildcards '*/scheduler.so' >$module.new; mv $module.new $module");
// PHP with the module at that path, and the scheduler of this test.
$ini = ['PHP_INI_SCAN_DIR' => dirname(write_file('conf.d/scheduler.ini', "extension=$module\nscheduler.dir=" . ini_get('scheduler.dir')))];
$newClient = static fn () => run_php('echo schedule_stats()["version"];', env: $ini);
$older = phpversion('scheduler');
$showRuntime = static fn (string $label, string $version) => show($label, [$older => 'older', NEWER => 'newer'][$version] ?? $version);
$receiver = new Support\Receiver();

$install('older');
$newClient();
schedule_every('50ms', $receiver->url('/tick'));
$runtime = runtime_pid();

$changes = ['gone' => static fn () => unlink($module), 'downgraded' => static fn () => $install('older')];
foreach ($changes as $change => $apply) {
    $install('newer');
    $client = start_php("echo 'loaded '; while (!file_exists('$change')) time_nanosleep(0, 5_000_000); echo schedule_stats()['version'];", env: $ini);
    $client->waitForOutput('loaded');
    $apply();
    touch(scratch($change));
    $client->wait();
    $showRuntime("a newer client whose file is $change is served by the", substr($client->output(), strlen('loaded ')));
    show('same runtime', runtime_pid() === $runtime);
}

// An FPM of the older version leaves a supervisor waiting for the folder's lock.
$config = "[global]\nerror_log=/dev/null\n[www]\nuser=nobody\ngroup=nogroup\nlisten=" . scratch('fpm') . "\npm=ondemand\npm.max_children=1\n";
new Support\Process([Support\Site::binary(), '--nodaemonize', '-y', write_file('fpm.conf', $config)], $ini);
wait_for(static fn () => is_file(scheduler_folder() . '/standby'), 'the standby');

$install('newer');
$showRuntime('after an upgrade, the', $newClient());
wait_for_exit($runtime);
$showRuntime('an older client is served by the', schedule_stats()['version']);

kill_scheduler();
$receiver->wait(count($receiver->requests()) + 3);
$showRuntime('the standby has started the', schedule_stats()['version']);
?>
--EXPECT--
a newer client whose file is gone is served by the: "older"
same runtime: true
a newer client whose file is downgraded is served by the: "older"
same runtime: true
after an upgrade, the: "newer"
an older client is served by the: "newer"
the standby has started the: "newer"
