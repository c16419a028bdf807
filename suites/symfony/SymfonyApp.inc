<?php

declare(strict_types=1);

namespace Support;

final class SymfonyApp extends ComposerApp
{
    public function __construct()
    {
        parent::__construct(__DIR__ . '/app', array_map(
            static fn (string $package) => "/usr/share/php/Symfony/$package/autoload.php",
            ['Bundle/FrameworkBundle', 'Component/Dotenv', 'Component/Messenger'],
        ));
    }

    public function deploy(): string
    {
        $release = parent::deploy();
        write_file("$release/.env", "APP_ENV=prod\nMESSENGER_TRANSPORT_DSN=scheduler://default\nGREETING=hello\n");
        return $release;
    }

    public function console(string ...$arguments): string
    {
        return self::run('php', "$this->path/bin/console", '--no-interaction', ...$arguments);
    }

    /** Dispatches, from a request, a message whose handler runs $code. Returns its timer's id. */
    public function dispatch(string $code, int $delay = 0, string $class = 'Message'): string
    {
        return $this->web('use Symfony\Component\Messenger\Stamp;
            return $bus->dispatch(new ' . $class . '(' . var_export($code, true) . "), [new Stamp\DelayStamp($delay)])
                ->last(Stamp\TransportMessageIdStamp::class)->getId();");
    }

    public function showNotes(string $label, string $queue = 'async'): void
    {
        parent::showNotes($label, $queue);
    }
}
