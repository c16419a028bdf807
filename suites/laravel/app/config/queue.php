<?php

declare(strict_types=1);

return [
    'default' => env('QUEUE_CONNECTION'),
    'connections' => [
        'patient' => ['driver' => 'scheduler', 'queue' => 'slow', 'tries' => '2', 'after_commit' => true],
        'mistyped' => ['driver' => 'scheduler', 'timeout' => 'soon'],
        'misplaced' => ['driver' => 'scheduler', 'path' => 'current'],
    ],
    'failed' => ['driver' => 'database-uuids', 'database' => 'sqlite', 'table' => 'failed_jobs'],
];
