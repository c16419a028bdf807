--TEST--
No page shows a credential
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/Visitor.inc';

use Scheduler\{Call, Command, Http, Webhook};

$receiver = new Support\Receiver();
$receiver->answer('/', 401, '{"access_token":"SECRET","next":"https://shop.example/?code=SECRET"}');
$url = "http://ann:SECRET@127.0.0.1:$receiver->port/?sig=SECRET#SECRET";
$actions = [
    'http' => new Http($url, headers: ['X-Shop' => 'SECRET', 'Accept' => 'a/b'], json: ['password' => 'SECRET']),
    'form' => new Http($url, body: ['user' => 'ann', 'api_key' => 'SECRET']),
    'raw' => new Http($url, body: 'SECRET'),
    'webhook' => new Webhook('https://shop.example/?t=SECRET', ['id' => 7], 'whsec_' . str_repeat('SECRET', 8)),
    'call' => new Call('Shop::sync', [7, ['dsn' => 'mysql://ann:SECRET@db/shop'], 'token' => 'SECRET']),
    'command' => new Command(['echo', '--password', 'SECRET', 'a b'], env: ['PLAIN' => 'SECRET']),
];
foreach ($actions as $id => $action) {
    schedule_in(in_array($id, ['http', 'command']) ? 0 : '1 day', $action, id: $id);
}
wait_for_runs('http');
wait_for_runs('command');
schedule_in('1 day', $actions['command'], id: 'command');
schedule_group('default')->onFailure($url);
$visitor = new Support\Visitor();

$queries = ['', 'timers&s_group=default', 'runs', ...array_map(fn ($id) => "timer&s_id=$id", array_keys($actions))];
show('leaks', array_filter($queries, fn ($query) => str_contains($visitor->get("?s_view=$query")->body, 'SECRET')));
foreach (array_keys($actions) as $id) {
    preg_match('/Details Action (.*?) (PHP|Group) /', $visitor->text("?s_view=timer&s_id=$id"), $match);
    echo str_replace(":$receiver->port", '', $match[1]), "\n";
}
?>
--EXPECT--
leaks: []
POST http://127.0.0.1/?sig=... Header X-Shop: ... Header Accept: a/b JSON {"password":...}
POST http://127.0.0.1/?sig=... Form ['user' => 'ann', 'api_key' => ...]
POST http://127.0.0.1/?sig=... Body 6 bytes
Webhook https://shop.example/?t=... JSON {"id":7}
Shop::sync(7, ['dsn' => 'mysql://db/shop'], token: ...)
echo --password ... 'a b' Variable PLAIN=...
