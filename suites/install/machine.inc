<?php

// The one file that a test of this suite requires.
// Tests avoid sleep() and usleep(), with which run-tests.php would try a failed one again, on a used machine.

declare(strict_types=1);

require __DIR__ . '/../../php-tests/support/harness.inc';
require __DIR__ . '/commands.inc';

getenv('DISPOSABLE') || throw new LogicException('These tests change the system: run `make suites SUITES=install`');

// Start without a copy that the real machine has installed.
sh('dpkg --purge ' . PACKAGE . '
    rm -f /etc/php/*/*/conf.d/*scheduler* /etc/php/*/mods-available/scheduler.ini /usr/lib/php/*/scheduler.so
    rm -f /var/lib/php/modules/*/registry/scheduler /var/lib/php/modules/*/*/*/scheduler /usr/local/bin/php-scheduler');
