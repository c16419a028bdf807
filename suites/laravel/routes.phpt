--TEST--
Laravel: the middleware admits only the scheduler
--FILE--
<?php

require __DIR__ . '/setup.inc';

use Scheduler\Http;

$app = new Support\LaravelApp();
$url = $app->site->url('/signed');

foreach (['get' => "$url?b=2&a=%C3%A9", 'json' => new Http($url, json: ['order' => 42]), 'form' => new Http($url, body: ['_method' => 'PUT'])] as $id => $action) {
    echo wait_for_runs(schedule_in(0, $action, $id))[0]->result, "\n";
}
show('stranger', Support\Response::fetch($url)->status);
?>
--EXPECT--
["get",{"b":"2","a":"\u00e9"}]
["json",{"order":42}]
["form",{"_method":"PUT"}]
stranger: 403
