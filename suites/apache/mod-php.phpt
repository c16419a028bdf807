--TEST--
Under Apache's mod_php, timers fire, each virtual host can have its own, and they resume when Apache starts
--SKIPIF--
<?php
require __DIR__ . '/../../php-tests/support/harness.inc';
skip_unless_root();
?>
--FILE--
<?php

require __DIR__ . '/../../php-tests/support/harness.inc';

use Support\Process;
use Support\Response;

mkdir(ini_get('scheduler.dir'));
chmod(ini_get('scheduler.dir'), 01733);
[$port, $folder, $version] = [free_port(), scratch(), PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION];
$config = write_file('apache.conf', <<<CONF
    LoadModule mpm_prefork_module /usr/lib/apache2/modules/mod_mpm_prefork.so
    LoadModule authz_core_module /usr/lib/apache2/modules/mod_authz_core.so
    LoadModule php_module /usr/lib/apache2/modules/libphp$version.so
    ServerRoot $folder
    ServerName localhost
    Listen 127.0.0.1:$port
    PidFile apache.pid
    ErrorLog apache.log
    User www-data
    Group www-data
    DocumentRoot $folder/www
    SetHandler application/x-httpd-php
    <VirtualHost *>
    </VirtualHost>
    <VirtualHost *>
        ServerName shop.test
        php_admin_value scheduler.app shop
    </VirtualHost>
    CONF);

$untilReady = static function (callable $change): mixed {
    $starts = static fn () => count(preg_grep('/resuming normal operations/', lines(scratch('apache.log'))));
    $before = $starts();
    $result = $change();
    wait_for(static fn () => $starts() > $before, 'Apache');
    return $result;
};
// Apache signals its whole process group when it stops.
$start = static fn () => new Process(['setsid', 'apache2', '-f', $config, '-DFOREGROUND']);
$evaluate = static function (string $expression, string $host = 'localhost') use ($port): mixed {
    $page = basename(write_php('www/' . md5($expression) . '.php', "echo json_encode($expression);"));
    $body = Response::fetch("http://127.0.0.1:$port/$page", headers: ['Host' => $host])->body;
    return json_decode($body, flags: JSON_THROW_ON_ERROR);
};
$resultOf = static fn (string $id) => wait_for(static fn () => $evaluate("schedule_history('$id')[0]->result ?? null"));

write_php('www/handler.php', 'echo schedule_current()->timerId;');
$bootstrap = write_php('bootstrap.php', 'function sapi(): string { return PHP_SAPI; }');
$receiver = new Support\Receiver();
$apache = $untilReady($start);

show('sapi', $evaluate('PHP_SAPI'));
$evaluate("schedule_in(0, 'http://127.0.0.1:$port/handler.php', id: 'signed')");
show('a signed request', $resultOf('signed'));
$evaluate("schedule_in(0, new Scheduler\Call('sapi', bootstrap: '$bootstrap'), id: 'call')");
show('a call runs in', json_decode($resultOf('call')));

$evaluate("schedule_every('50ms', '{$receiver->url('/tick')}', id: 'tick')");
$evaluate("schedule_in('1 hour', '{$receiver->url()}', id: 'order')", 'shop.test');
foreach (['localhost', 'shop.test'] as $host) {
    show($host, $evaluate("array_column(iterator_to_array(schedule_list()), 'id')", $host));
}

$runtime = $evaluate("schedule_stats()['pid']");
show('the runtime belongs to', posix_getpwuid((int) proc_status($runtime, 'Uid'))['name']);
kill_scheduler($runtime);
$runtime = $evaluate("schedule_stats()['pid']");
$untilReady(static fn () => $apache->signal(SIGUSR1));
show('same runtime after a reload', $evaluate("schedule_stats()['pid']") === $runtime);

$evaluate('schedule_shutdown()');
$apache->stop();
$before = count($receiver->requests('/tick'));
$untilReady($start);
show('resumed with no request', count($receiver->wait($before + 3, '/tick')) - $before);
?>
--EXPECT--
sapi: "apache2handler"
a signed request: "signed"
a call runs in: "cli"
localhost: ["tick"]
shop.test: ["order"]
the runtime belongs to: "www-data"
same runtime after a reload: true
resumed with no request: 3
