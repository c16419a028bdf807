<?php

// What callers and handlers require: the classes, without the harness and its cleaning up.

declare(strict_types=1);

spl_autoload_register(static function (string $class): void {
    if (str_starts_with($class, 'Torture\\')) {
        require __DIR__ . '/' . substr($class, strlen('Torture\\')) . '.php';
    }
});

require __DIR__ . '/chance.php';
