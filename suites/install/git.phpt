--TEST--
From a git URL: clone, make, make install
--FILE--
<?php

require __DIR__ . '/machine.inc';

boot(FPM);
$clone = clone_project();
make($clone);
// As under sudo, whose PATH has no cargo.
sh("cd $clone; PATH=/usr/sbin:/usr/bin:/sbin:/bin make install; systemctl restart " . FPM);
remove($clone);

show_firing('cli');
$receiver = new Support\Receiver();
evaluate(front_of_fpm()->url(), "schedule_in('50ms', '{$receiver->url('/fired')}')");
show('fpm', $receiver->first('/fired')->path);
php("schedule_in('1 hour', '{$receiver->url()}', id: 'later');");
show('the command line lists it', str_contains(sh('php-scheduler list', 'www-data'), 'later'));
?>
--EXPECT--
cli: "/fired"
fpm: "/fired"
the command line lists it: true
