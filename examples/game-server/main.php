<?php

// Serves the game with PHP's own web server. Under php-fpm, point the site at public/ instead.
// Usage: php main.php [PORT, default 8080]

declare(strict_types=1);

$address = '127.0.0.1:' . (int) ($argv[1] ?? 8080);
echo "The control page is at http://$address/\n";
pcntl_exec(PHP_BINARY, ['-q', '-S', $address, '-t', __DIR__ . '/public']);
exit(1);
