<?php

declare(strict_types=1);

namespace Scheduler\Integration;

use InvalidArgumentException;
use Scheduler\Call;
use Scheduler\State;

/** An application's folder, by a path that outlasts deploys. It keeps one user's applications apart. */
final class Project
{
    private function __construct(public readonly string $path)
    {
    }

    /**
     * @param string $running where this code runs, which is one release if deploys move a symlink
     * @param mixed $configured the user's `path` option
     */
    public static function locate(string $running, mixed $configured = null): self
    {
        if ($configured === null || $configured === '') {
            // The layout of Deployer, Envoyer and Capistrano.
            $link = dirname($running, 2) . '/current';
            return new self(basename(dirname($running)) === 'releases' && is_link($link) ? $link : $running);
        }
        if (!is_string($configured) || !str_starts_with($configured, '/') || !is_dir("$configured/vendor")) {
            throw new InvalidArgumentException(
                'Option "path" must be the absolute path of the folder that holds vendor/, '
                . var_export($configured, true) . ' given'
            );
        }
        return new self(rtrim($configured, '/'));
    }

    public function group(string $queue): string
    {
        return "$this->path:$queue";
    }

    /**
     * A call in a worker that has loaded the application's classes.
     *
     * @param array{class-string, string} $method
     * @param array<string, mixed> $arguments
     */
    public function call(array $method, array $arguments): Call
    {
        return new Call($method, ['path' => $this->path] + $arguments, "$this->path/vendor/autoload.php");
    }

    /** How many of a queue's timers have yet to finish. */
    public function count(string $queue): int
    {
        $counts = schedule_group($this->group($queue))->stats();
        // The count of runs would include a timer twice that was replaced during its run.
        $running = iterator_count(schedule_list($this->group($queue), State::Running));
        return $counts['waiting'] + $counts['paused'] + $running;
    }
}
