<?php

declare(strict_types=1);

namespace Bench;

use Illuminate\Contracts\Queue\Job;

/** The trivial job: it adds one byte to a file. */
final class Tally
{
    public static function add(string $file): void
    {
        file_put_contents($file, '.', FILE_APPEND);
    }

    /** Laravel's way in. */
    public function fire(Job $job, string $file): void
    {
        self::add($file);
        $job->delete();
    }
}
