<?php

declare(strict_types=1);

namespace Support;

final class LaravelApp extends ComposerApp
{
    public function __construct()
    {
        parent::__construct(__DIR__ . '/app', ['/usr/share/php/Illuminate/autoload.php']);
    }

    public function deploy(): string
    {
        $release = parent::deploy();
        foreach (['bootstrap/cache', 'storage/framework', 'storage/logs'] as $folder) {
            mkdir("$release/$folder", recursive: true);
        }
        write_file("$release/.env", "QUEUE_CONNECTION=scheduler\nGREETING=hello\n");
        touch(dirname($this->path) . '/database');
        $this->artisan('migrate', '--force');
        return $release;
    }

    public function artisan(string ...$arguments): string
    {
        return self::run('php', '-d', 'scheduler.env=' . self::ENV, "$this->path/artisan", ...$arguments);
    }

    public function showNotes(string $label, string $queue = 'default'): void
    {
        parent::showNotes($label, $queue);
    }
}
