<?php

declare(strict_types=1);

require __DIR__ . '/../vendor/autoload.php';

(new Symfony\Component\Dotenv\Dotenv())->bootEnv(__DIR__ . '/../.env');
return new App\Kernel($_SERVER['APP_ENV'], false);
