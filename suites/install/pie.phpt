--TEST--
PIE's steps, as composer.json describes them: phpize, configure, make, make install
--FILE--
<?php

require __DIR__ . '/machine.inc';

$clone = clone_project();
$package = json_decode(file_get_contents("$clone/composer.json"), true);
['extension-name' => $name, 'build-path' => $path] = $package['php-ext'];
show('type', $package['type']);

sh("cd $clone/$path; phpize; ./configure --with-php-config=/usr/bin/php-config" . PHP);
make("$clone/$path", '-j2');
show('PIE finds the module', is_file("$clone/$path/modules/$name.so"));
show('changed in the clone', sh("git -C $clone status --short"));

// As the Dockerfile does.
sh("cd $clone/$path; make install INSTALL_ROOT=" . scratch('built'));
show('staged', explode("\n", sh('find ' . scratch('built') . ' -type f -printf "%f\n" | sort')));

// With cargo out of reach, as it may be under sudo.
sh("cd $clone/$path; make install CARGO=false");
remove($clone);
write_file('/etc/php/' . PHP . "/cli/conf.d/80-$name.ini", "extension=$name\n");
show_firing('cli');
php('schedule_in("1 hour", "http://127.0.0.1:1/", id: "later");');
show('the command line lists it', str_contains(sh('php-scheduler list', 'www-data'), 'later'));
?>
--EXPECT--
type: "php-ext"
PIE finds the module: true
changed in the clone: ""
staged: ["php-scheduler","scheduler.so"]
cli: "/fired"
the command line lists it: true
