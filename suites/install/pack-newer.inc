<?php

// Prints the package that `make deb` builds from a clone with a higher version.

declare(strict_types=1);

require __DIR__ . '/machine.inc';

$clone = clone_project();
sh("cd $clone; sed -i '/^name = \"scheduler\"/ { n; s/\".*\"/\"" . NEWER . "\"/ }' Cargo.toml Cargo.lock");
make($clone, 'deb');
readfile(glob("$clone/dist/*.deb")[0]);
