<?php

// The task table. After an edit, run main.php again.

declare(strict_types=1);

use Scheduler\Call;
use Scheduler\Overlap;
use TaskTable\Importer;
use TaskTable\Report;

return static function (): void {
    // A report takes longer than two seconds, so runs overlap.
    schedule_cron('*/2 * * * * *', new Call(Report::class), id: 'report', overlap: Overlap::Allow);

    // A daemon: an occurrence starts it only if it is not running. The timeout is for one batch.
    schedule_cron('* * * * * *', new Call(Importer::class, [100]), id: 'importer', timeout: '30 seconds');
};
