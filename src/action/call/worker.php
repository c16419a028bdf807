<?php

// A worker's loop. It does not declare strict types, so that a job's arguments are coerced as in any call.

namespace Scheduler\Internal;

use Error;
use ReflectionFunction;
use ReflectionMethod;
use Throwable;

final class Worker
{
    private const JSON = JSON_PRESERVE_ZERO_FRACTION | JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE
        | JSON_INVALID_UTF8_SUBSTITUTE | JSON_PARTIAL_OUTPUT_ON_ERROR;
    /** What jobs may use where memory_limit sets no bound. */
    private const ROOM = 512 << 20;

    public static function serve(): void
    {
        $loaded = memory_get_usage(true);
        [$folder, $app, $buffers] = [getcwd(), (string) ini_get('scheduler.app'), ob_get_level()];
        worker_ready();
        while ($job = worker_next()) {
            [$result, $error] = self::perform(...$job);
            unset($job);
            $last = !self::restore($folder, $app, $buffers) || self::isBloated($loaded);
            worker_finish($result, $error, $last);
            if ($last) {
                return;
            }
            unset($result, $error);
        }
    }

    /**
     * @param string|array{string, string} $name
     * @param array<mixed> $arguments
     * @return array{?string, ?Throwable} what it returned, as JSON, or what it threw
     */
    private static function perform(string|array $name, array $arguments): array
    {
        // A job inherits neither the last one's view of files nor its time limit.
        clearstatcache();
        if (ini_get('max_execution_time') && function_exists('set_time_limit')) {
            set_time_limit(0);
        }
        try {
            $value = self::resolve($name)(...$arguments);
        } catch (Throwable $error) {
            return [null, $error];
        }
        try {
            return [(string) json_encode($value, self::JSON), null];
        } catch (Throwable) {
            // The work is done, and must not be repeated for want of a result.
            return [null, null];
        }
    }

    /** @param string|array{string, string} $name */
    private static function resolve(string|array $name): callable
    {
        if (is_string($name) && function_exists($name)) {
            // Names ignore case, but "Mail" means the invokable class and not mail().
            if ((new ReflectionFunction($name))->name === ltrim($name, '\\') || !method_exists($name, '__invoke')) {
                return $name;
            }
        }
        $parts = is_string($name) ? explode('::', $name, 2) : $name;
        [$class, $method] = [$parts[0], $parts[1] ?? '__invoke'];
        if (!class_exists($class)) {
            $kind = isset($parts[1]) ? 'Class' : 'Function or class';
            $bootstrap = worker_bootstrap();
            $hint = $bootstrap === null ? '; the Call has no bootstrap file to load it' : " after loading $bootstrap";
            throw new Error("$kind \"$class\" not found$hint");
        }
        $exists = method_exists($class, $method);
        $isStatic = $exists ? (new ReflectionMethod($class, $method))->isStatic() : !method_exists($class, '__call');
        $callable = [$isStatic ? $class : new $class(), $method];
        if (!is_callable($callable)) {
            throw new Error("Method $class::$method() " . ($exists ? 'is not public' : 'not found'));
        }
        return $callable;
    }

    /** Undoes what a job has changed under the feet of the next. False if that takes a new worker. */
    private static function restore(string|false $folder, string $app, int $buffers): bool
    {
        try {
            // Some buffers cannot be removed, and any may have a handler that throws.
            for ($open = ob_get_level(); $open > $buffers; $open--) {
                if (!ob_end_clean()) {
                    return false;
                }
            }
        } catch (Throwable) {
            return false;
        }
        // With its output closed, PHP would end at the next echo.
        return !in_array('resource (closed)', [gettype(STDOUT), gettype(STDERR)], true)
            && (ini_get('scheduler.app') === $app || ini_set('scheduler.app', $app) !== false)
            && ($folder === false || getcwd() === $folder || (is_dir($folder) && chdir($folder)));
    }

    /** Whether jobs have left more behind than half of the room that the bootstrap left them. */
    private static function isBloated(int $loaded): bool
    {
        $setting = strtolower(trim((string) ini_get('memory_limit')));
        $limit = (int) $setting << (['k' => 10, 'm' => 20, 'g' => 30][substr($setting, -1)] ?? 0);
        $threshold = $loaded + ($limit > 0 ? $limit - $loaded : self::ROOM) / 2;
        if (memory_get_usage(true) <= $threshold) {
            return false;
        }
        gc_collect_cycles();
        gc_mem_caches();
        return memory_get_usage(true) > $threshold;
    }
}
