<?php

declare(strict_types=1);

namespace Scheduler\Integration\Laravel;

use Illuminate\Console\Command as ArtisanCommand;
use Scheduler\Command;
use Scheduler\Integration\Project;
use Scheduler\Missed;
use Scheduler\Overlap;

final class CronCommand extends ArtisanCommand
{
    /** Long tasks make runs overlap. Slots of their own keep them and queued jobs out of each other's way. */
    private const MOST_AT_ONCE = 120;

    /** @var string */
    protected $signature = 'scheduler:cron {--remove : Stop running it}';
    /** @var string */
    protected $description = 'Run schedule:run every minute from now on, in place of a crontab entry';

    public function handle(): void
    {
        $project = Project::locate($this->laravel->basePath(), config('queue.connections.scheduler.path'));
        $name = $project->group('schedule:run');
        if ($this->option('remove')) {
            $this->info(schedule_cancel($name) ? "Removed timer $name" : "This user has no timer $name");
            return;
        }
        // Through the project's path, since this file belongs to one release.
        $start = 'require $argv[1] . "/vendor/autoload.php"; exit(' . ScheduleRun::class . '::in($argv[1]));';
        schedule_group($name)->limit(self::MOST_AT_ONCE);
        schedule_cron(
            '* * * * *',
            new Command([PHP_BINARY, '-r', $start, $project->path]),
            id: $name,
            group: $name,
            overlap: Overlap::Allow,
            missed: Missed::Skip,
        );
        $this->info("Timer $name runs every minute");
    }
}
