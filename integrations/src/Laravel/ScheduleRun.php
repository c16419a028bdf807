<?php

declare(strict_types=1);

namespace Scheduler\Integration\Laravel;

use RuntimeException;

/** Runs `artisan schedule:run` as cron would. */
final class ScheduleRun
{
    /**
     * @param non-empty-string $path
     * @return int the exit code
     */
    public static function in(string $path): int
    {
        // Laravel runs whatever is due in the present minute, so repeating an interrupted run would double tasks.
        if (schedule_current()->attempt > 1) {
            return 0;
        }
        $pipes = [];
        // @mago-expect analysis:possibly-invalid-argument (it knows only the three standard descriptors)
        $artisan = proc_open([PHP_BINARY, 'artisan', 'schedule:run'], [3 => ['pipe', 'w']], $pipes, $path)
            ?: throw new RuntimeException("Cannot start $path/artisan");
        // Background tasks would end with this process. They inherit the pipe, which closes with the last of them.
        array_map(stream_get_contents(...), $pipes);
        return proc_close($artisan);
    }
}
