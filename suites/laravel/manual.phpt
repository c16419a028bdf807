--TEST--
Laravel: the examples in the docs
--FILE--
<?php

require __DIR__ . '/setup.inc';

use Support\Response;

[$dashboard, $install, $env, $dispatch, $cron, $connection, $signed] = Support\Manual::examples('laravel', 7);
$app = new Support\LaravelApp();
show('installed as shown', trim($install->code) === 'composer require ' . Support\ComposerApp::PACKAGE);

write_file("$app->path/.env", $env->code);
write_php("$app->path/config/queue.php", "return ['default' => env('QUEUE_CONNECTION'), 'connections' => [$connection->code]];");
write_php("$app->path/src/SendReminder.php", 'namespace App;
    class SendReminder implements \Illuminate\Contracts\Queue\ShouldQueue {
        use \Illuminate\Bus\Queueable;
        function __construct(public int $order) {}
        function handle() { Job::note("order $this->order"); }
    }');
$app->web("\$order = 7; $dispatch->code");
[$id] = timer_ids();
show('hours until the job', round((seconds(schedule_get($id)->nextAt) - time()) / 3600));
schedule_trigger($id);
$app->showNotes('job');

$app->artisan(...explode(' ', trim(explode('php artisan', $cron->code)[1])));
show('schedule', schedule_get("$app->path:schedule:run")->cron);
schedule_cancel("$app->path:schedule:run");

write_php("$app->path/src/Provider.php", <<<PHP
    namespace App;
    use Illuminate\Foundation\Http\Middleware\VerifyCsrfToken;
    use Illuminate\Http\Request;
    use Illuminate\Support\Facades\{Gate, Route};
    class Provider extends \Illuminate\Support\ServiceProvider {
        function register() {
            \$this->app->register(\Illuminate\Auth\AuthServiceProvider::class);
            \$this->app['auth']->resolveUsersUsing(fn () => request()->header('X-User'));
        }
        function boot() {
            request()->headers->set('Accept', 'application/json');
            Gate::define('manage-scheduler', fn (\$user) => \$user === 'admin');
            $dashboard->code
            $signed->code
        }
    }
    PHP);
$page = $app->site->url('/admin/scheduler');
show('control page', [Response::fetch($page)->status, Response::fetch($page, headers: ['X-User' => 'admin'])->status]);
[$id] = timer_ids();
schedule_trigger($id);
show('signed route', [Response::fetch(schedule_get($id)->action->url)->status, wait_for_runs($id)[0]->status]);
?>
--EXPECT--
installed as shown: true
hours until the job: 2
job: ["order 7"]
schedule: "* * * * *"
control page: [403,200]
signed route: [403,200]
