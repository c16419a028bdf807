<?php

declare(strict_types=1);

namespace Support;

/** A block of code in the README or the docs. */
final class Example
{
    /**
     * @param string $page its path in the project
     * @param string $language empty for an indented block
     */
    public function __construct(
        public readonly string $page,
        public readonly string $heading,
        public readonly string $language,
        public readonly string $code,
    ) {
    }

    public function title(): string
    {
        return "$this->page, $this->heading";
    }

    /** The name under which a test asks for it, or null if none would. */
    public function kind(): ?string
    {
        $name = basename($this->page, '.md');
        $has = fn (string $pattern) => preg_match($pattern, $this->code) === 1;
        return match (true) {
            in_array($name, ['laravel', 'symfony', 'wordpress'], true) => $name,
            $this->language === 'php' => match (true) {
                $has('/^Route::/m') => 'laravel',
                $has('/PHPUnit/') => 'phpunit',
                $has('/schedule_(dashboard|metrics)\(|^\$run = schedule_current/m') => 'page',
                default => 'script',
            },
            $this->language === 'console' => 'session',
            $this->language === 'json' => 'export',
            $this->language === 'sql' => 'sql',
            $has('/^ExecStart=/m') => 'unit',
            $has('/(^|\| |^sudo |\* )php-scheduler /m') => 'shell',
            // These need a machine or a database server of their own: see suites/install and suites/servers.
            $has('/^make /') || in_array($name, ['install', 'deploying', 'scaling', 'performance'], true) => 'set-up',
            $has('/──| -> /') => 'diagram',
            default => null,
        };
    }

    /**
     * The code, with its hosts replaced by a server of the test's and its folders moved into $root.
     * A webhook keeps its host, since it refuses loopback, and must not be fired.
     */
    public function localized(string $origin, string $root): string
    {
        $code = (string) preg_replace('~(?<!Webhook\(\')https?://[^/\s\'"]+~', $origin, $this->code);
        return (string) preg_replace('~(?<=[\s\'"=])/(srv|var|home)/~', "$root/$1/", $code);
    }
}
