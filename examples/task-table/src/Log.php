<?php

declare(strict_types=1);

namespace TaskTable;

final class Log
{
    public static function write(string $text): void
    {
        $folder = dirname(__DIR__) . '/data';
        is_dir($folder) || @mkdir($folder);
        file_put_contents("$folder/log", sprintf("%s %d %s\n", date('H:i:s'), getmypid(), $text), FILE_APPEND);
    }
}
