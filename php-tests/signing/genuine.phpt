--TEST--
Behind nginx and php-fpm, a genuine request verifies whatever its body and query
--FILE--
<?php

use Scheduler\Http;
use Support\Nginx;
use Support\Site;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

$site = new Site();
$url = $site->page('/job.php', 'echo schedule_current()->attempt;');
$proxy = new Nginx("location / { proxy_pass http://127.0.0.1:{$site->nginx->port}; proxy_set_header Host inner; }", tls: true);
putenv('SSL_CERT_FILE=' . Nginx::authority());
schedule_stats();

$actions = [
    'get' => $url,
    'form' => new Http($url, body: ['a' => 'x y', 'b' => ['é']]),
    'json' => new Http($url, 'PUT', json: ['a' => 1.5]),
    'binary' => new Http($url, body: random_bytes(500_000) . "\0\r\n"),
    'empty' => new Http($url, 'POST', body: ''),
    'query' => "$url?a=b+c&path=%2Fx%2f&name=Zoë 日本&'quoted'&[]=",
    'empty query' => "$url?",
    'path' => "$url/a%2Fb//é/./c#fragment",
    'host' => new Http($url, headers: ['Host' => 'shop.example']),
    'proxy' => $proxy->url('/job.php?a=%2F+'),
];
foreach ($actions as $label => $action) {
    show_run($label, run_once($action));
}

$id = "odd id &=%\r\n\xff";
schedule_in(0, $site->page('/run.php', <<<'PHP'
    $run = schedule_current();
    echo serialize([$run->id, $run->timerId, $run->group, $run->dueAt, $run->startedAt]);
    PHP), id: $id, group: 'größe');
[$run] = wait_for_runs($id);
show('same run', unserialize($run->result) == [$run->id, $id, 'größe', $run->dueAt, $run->startedAt]);
?>
--EXPECT--
get: succeeded 200 1
form: succeeded 200 1
json: succeeded 200 1
binary: succeeded 200 1
empty: succeeded 200 1
query: succeeded 200 1
empty query: succeeded 200 1
path: succeeded 200 1
host: succeeded 200 1
proxy: succeeded 200 1
same run: true
