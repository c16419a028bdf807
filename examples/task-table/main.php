<?php

// Applies the task table, or controls a task, and then shows the status of all.

declare(strict_types=1);

ini_set('scheduler.app', 'task-table');
ini_set('scheduler.bootstrap', __DIR__ . '/bootstrap.php');

/** @var callable(): void $declare */
$declare = require __DIR__ . '/tasks.php';
$tasks = schedule_group('tasks');
$name = $argv[2] ?? 'importer';
$fail = static function (string $message): never {
    fwrite(STDERR, "$message\n");
    exit(1);
};

match ($argv[1] ?? 'apply') {
    'apply' => $tasks->sync($declare),
    'status' => null,
    'remove' => $tasks->clear(),
    'stop' => schedule_stop($name) || $fail("$name is not running"),
    'disable' => schedule_pause($name) || $fail("There is no task $name"),
    'enable' => schedule_resume($name) || $fail("There is no task $name"),
    default => $fail('Usage: php main.php [apply | status | remove | stop [NAME] | disable [NAME] | enable [NAME]]'),
};

$row = "%-10s %-15s %-8s %s\n";
printf($row, 'TASK', 'CRON', 'STATUS', 'LAST RUN');
foreach (schedule_list('tasks') as $task) {
    $run = $task->lastRun;
    $last = $run === null ? 'never' : "{$run->startedAt->format('H:i:s')} {$run->outcome?->value} $run->result";
    printf($row, $task->id, $task->cron, $task->state->value, trim($last));
}
