--TEST--
Root must say whose scheduler it means, once another user has one
--SKIPIF--
<?php

require __DIR__ . '/../support/harness.inc';

skip_unless_root();
?>
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$attempt = fn (string $code) => "try { $code; } catch (Exception \$e) { echo \$e->getMessage(); } echo PHP_EOL;";
$url = 'http://127.0.0.1:' . free_port();
$list = $attempt('echo json_encode(array_column([...schedule_list()], "id"))');

$runtime = (int) run_php("schedule_in(3600, '$url', 'of the site'); echo schedule_stats()['pid'];", [
    'scheduler.user' => 'www-data',
]);
show('mode of scheduler.dir', decoct(fileperms(ini_get('scheduler.dir')) & 07777));
show('runs as the user', (int) proc_status($runtime, 'Uid') === user_id('www-data'));

echo 'the user: ', run_php($list, user: 'www-data');
echo 'another user: ', run_php($list, ['scheduler.user' => 'www-data'], user: 'nobody');
remove(dirname(scheduler_folder('nobody')));
echo 'root, unset: ', run_php($list);
echo 'root, no such user: ', run_php($list, ['scheduler.user' => 'no-such-user']);
echo 'root, root: ', run_php($list, ['scheduler.user' => 'root']);
echo 'root, unset again: ', run_php($list);
?>
--EXPECTF--
mode of scheduler.dir: "1733"
runs as the user: true
the user: ["of the site"]
another user: []
root, unset: root has no scheduler in %s, but there is one for www-data; set scheduler.user=www-data to use it, or scheduler.user=root to make one for root
root, no such user: scheduler.user is "no-such-user", but there is no such user
root, root: []
root, unset again: []
