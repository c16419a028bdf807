<?php

declare(strict_types=1);

namespace Torture;

/** The controls of faults.c. */
final class Faults
{
    /** Starts this trial again with the library loaded, as it then is in every process that follows from it. */
    public static function load(): void
    {
        if (getenv('FAULTS_CONTROL') === false) {
            configure(['scheduler.env' => 'LD_PRELOAD,FAULTS_CONTROL']);
            $control = write_file('faults', pack('q4', 0, 0, 0, 0));
            start_again(['env', 'LD_PRELOAD=' . getenv('FAULTS'), "FAULTS_CONTROL=$control"]);
        }
    }

    public static function offsetClock(int $seconds): void
    {
        self::set(0, $seconds);
        array_map(static fn (int $pid) => posix_kill($pid, SIGWINCH), Victims::find()['runtime']);
    }

    /** @param int $files one bit for each of Disk::FILES */
    public static function failFlushes(int $files): void
    {
        self::set(1, $files);
    }

    /** Returns the path of the trace. */
    public static function trace(bool $on): string
    {
        self::set(2, (int) $on);
        return scratch('faults.trace');
    }

    /** While it is off, a supervisor that is launched waits. */
    public static function power(bool $on): void
    {
        self::set(3, (int) !$on);
    }

    private static function set(int $index, int $value): void
    {
        $control = fopen(scratch('faults'), 'r+');
        fseek($control, 8 * $index);
        fwrite($control, pack('q', $value));
    }
}
