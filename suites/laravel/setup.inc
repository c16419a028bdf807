<?php

declare(strict_types=1);

require __DIR__ . '/../../php-tests/support/harness.inc';
require __DIR__ . '/LaravelApp.inc';
