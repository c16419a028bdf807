<?php

declare(strict_types=1);

namespace App;

use Illuminate\Console\Scheduling\Schedule;
use Illuminate\Http\Request;
use Illuminate\Support\Facades\Route;
use Illuminate\Support\ServiceProvider;

final class Provider extends ServiceProvider
{
    public function boot(): void
    {
        $this->app->scoped('basket', static fn () => new \ArrayObject());
        request()->headers->set('Accept', 'application/json');
        Route::get('/code', static fn () => json_encode(require base_path('../../code.php')));
        Route::any('/signed', static function (Request $request): array {
            return [$request->attributes->get('run')->timerId, $request->all()];
        })->middleware('scheduler');
        $this->callAfterResolving(Schedule::class, static function (Schedule $schedule): void {
            $schedule->job(new Job('Job::note("scheduled job");'))->everyMinute();
            $wait = 'touch ../../begun; while [ ! -e ../../go ] && [ -e ../../begun ]; do sleep 0.05; done';
            $schedule->exec("$wait; echo background >> ../../notes; true")->everyMinute()->runInBackground();
        });
    }
}
