--TEST--
Credentials in the URL pass basic authentication, and show in no header, error or log
--FILE--
<?php

use Support\Nginx;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

$users = write_file('users', "ann:{PLAIN}p@ss/word\n");
$root = dirname(write_file('www/index.html', 'welcome'));
$nginx = new Nginx("root $root; auth_basic shop; auth_basic_user_file $users;");
$with = fn (string $url) => str_replace('://', '://ann:p%40ss%2Fword@', $url);
show('without', run_once($nginx->url())->status);
show_run('with', run_once($with($nginx->url())));

$receiver = new Receiver();
run_once($with($receiver->url()));
show('in headers', array_keys(preg_grep('/word/', $receiver->first('/')->headers)));

show_run('refused', run_once($with('http://127.0.0.1:' . free_port() . '/?token=sesame')));
$log = wait_for(fn () => preg_grep('/Could not connect/', array_merge(...array_map(lines(...), glob(scheduler_folder() . '/*log')))));
show('in the log', preg_grep('/word|sesame/', $log));
?>
--EXPECTF--
without: 401
with: succeeded 200 welcome
in headers: []
refused: failed - Could not connect to 127.0.0.1:%d: Connection refused (os error 111)
in the log: []
