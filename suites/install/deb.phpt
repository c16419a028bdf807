--TEST--
The Debian package enables the extension for the CLI, FPM and Apache, and removing it keeps the timers
--FILE--
<?php

require __DIR__ . '/machine.inc';

boot(FPM, 'apache2');
$receiver = new Support\Receiver();
$sites = ['fpm' => front_of_fpm()->url(), 'apache' => 'http://127.0.0.1'];
$showLoaded = static function (string $label) use ($sites): void {
    $isLoaded = static fn (string $site) => evaluate($site, 'extension_loaded("scheduler")');
    $cli = php('echo phpversion("scheduler");') !== '';
    // A reload returns before Apache has done it.
    wait_for(static fn () => $isLoaded($sites['apache']) === $cli, 'Apache to reload');
    show($label, ['cli' => $cli] + array_map($isLoaded, $sites));
};

$showLoaded('before');
sh('dpkg --install ' . deb('older'));
$showLoaded('installed');
show('dpkg --verify', sh('dpkg --verify ' . PACKAGE));
show_firing('cli');
foreach ($sites as $name => $site) {
    evaluate($site, "schedule_in('50ms', '{$receiver->url("/$name")}')");
    show($name, $receiver->first("/$name")->path);
}
php("schedule_in('1 hour', '{$receiver->url('/kept')}', id: 'kept');");
show('the command line lists it', str_contains(sh('php-scheduler list', 'www-data'), 'kept'));

sh('dpkg --remove ' . PACKAGE);
$showLoaded('removed');
show('the command line', file_exists('/usr/bin/php-scheduler'));
wait_for(static fn () => sh('cat /proc/[0-9]*/comm 2>/dev/null | grep -cx php-scheduler || true') === '0', 'its processes to end');

sh('dpkg --install ' . deb('older'));
$showLoaded('installed again');
sh('dpkg --purge ' . PACKAGE);
$showLoaded('purged');
show('left', sh('find /etc/php /etc/alternatives /usr/share /var/lib/php -maxdepth 5 -name "php*-scheduler*" -o -name "*scheduler.ini"'));

sh('dpkg --install ' . deb('older'));
$showLoaded('installed anew');
php('schedule_trigger("kept");');
show('the timer was kept', $receiver->first('/kept')->path);
?>
--EXPECT--
before: {"cli":false,"fpm":false,"apache":false}
installed: {"cli":true,"fpm":true,"apache":true}
dpkg --verify: ""
cli: "/fired"
fpm: "/fpm"
apache: "/apache"
the command line lists it: true
removed: {"cli":false,"fpm":false,"apache":false}
the command line: false
installed again: {"cli":true,"fpm":true,"apache":true}
purged: {"cli":false,"fpm":false,"apache":false}
left: ""
installed anew: {"cli":true,"fpm":true,"apache":true}
the timer was kept: "/kept"
