--TEST--
Two pools of one FPM with different users have a scheduler each, and cannot see each other's timers
--SKIPIF--
<?php
require __DIR__ . '/../support/harness.inc';
skip_unless_root();
Support\Site::binary() ?? exit('skip this PHP has no php-fpm');
?>
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

const USERS = ['www-data', 'nobody'];

mkdir(ini_get('scheduler.dir'));
chmod(ini_get('scheduler.dir'), 01733);
$config = "[global]\nerror_log = " . scratch('fpm.log') . "\n";
$sites = [];
foreach (USERS as $user) {
    $socket = scratch("$user.socket");
    $config .= "[$user]\nuser = $user\ngroup = nogroup\nlisten = $socket\npm = ondemand\npm.max_children = 2\n";
    $sites[$user] = new Support\Nginx(
        'root ' . scratch('www') . "; location / { include /etc/nginx/fastcgi.conf; fastcgi_pass unix:$socket; }",
    );
}
$startFpm = static function () use ($config): Support\Process {
    remove(scratch('fpm.log'));
    $fpm = new Support\Process([Support\Site::binary(), '--nodaemonize', '-y', write_file('fpm.conf', $config)]);
    wait_for(static fn () => preg_grep('/ready to handle/', lines(scratch('fpm.log'))), 'php-fpm');
    return $fpm;
};
$as = static function (string $user, string $expression) use ($sites): mixed {
    $page = write_php('www/' . md5($expression) . '.php', "echo json_encode($expression);");
    return json_decode(Support\Response::fetch($sites[$user]->url('/' . basename($page)))->body, flags: JSON_THROW_ON_ERROR);
};

$fpm = $startFpm();
$marks = scratch_folder('marks');
foreach (USERS as $user) {
    $as($user, "schedule_every('50ms', new Scheduler\Command(['touch', '$marks/$user']), id: 'same-id')");
    $as($user, "schedule_in('1 hour', 'http://127.0.0.1:1/', id: 'of-$user')");
}
foreach (USERS as $user) {
    show("$user sees", $as($user, "array_column(iterator_to_array(schedule_list()), 'id')"));
}
show('nobody cancels of-www-data', $as('nobody', "schedule_cancel('of-www-data')"));
show('nobody reads its folder', $as('nobody', "is_readable('" . scheduler_folder('www-data') . "')"));
show('www-data reads its folder', $as('www-data', "is_readable('" . scheduler_folder('www-data') . "')"));

echo "-- FPM starts both again, with no request\n";
foreach (USERS as $user) {
    $as($user, 'schedule_shutdown()');
    remove("$marks/$user");
}
$fpm->stop();
$startFpm();
foreach (USERS as $user) {
    wait_for(static fn () => is_file("$marks/$user"), "the timer of $user");
    show("the timer of $user ran as", posix_getpwuid(fileowner("$marks/$user"))['name']);
}
?>
--EXPECT--
www-data sees: ["same-id","of-www-data"]
nobody sees: ["same-id","of-nobody"]
nobody cancels of-www-data: false
nobody reads its folder: false
www-data reads its folder: true
-- FPM starts both again, with no request
the timer of www-data ran as: "www-data"
the timer of nobody ran as: "nobody"
