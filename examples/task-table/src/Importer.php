<?php

declare(strict_types=1);

namespace TaskTable;

final class Importer
{
    public function __invoke(int $batchSize): string
    {
        Log::write("importer begins, in batches of $batchSize");
        $rows = 0;
        // The heartbeat is false once the task was stopped, disabled or redefined, or this code has changed.
        do {
            usleep(300_000);
            $rows += $batchSize;
            Log::write("importer is at row $rows");
        } while (schedule_heartbeat());
        Log::write('importer ends');
        return "$rows rows";
    }
}
