<?php

// What a worker loads before its first job. In an application, this would be vendor/autoload.php.

declare(strict_types=1);

require_once __DIR__ . '/src/Log.php';
require_once __DIR__ . '/src/Importer.php';
require_once __DIR__ . '/src/Report.php';
