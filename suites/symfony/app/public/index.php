<?php

declare(strict_types=1);

$kernel = require __DIR__ . '/../config/bootstrap.php';
$kernel->boot();
$bus = $kernel->getContainer()->get('bus');
echo json_encode(require dirname(__DIR__, 3) . '/code.php');
