<?php

declare(strict_types=1);

namespace TaskTable;

final class Report
{
    public function __invoke(): string
    {
        Log::write('report begins');
        sleep(3);
        Log::write('report ends');
        return 'report written';
    }
}
