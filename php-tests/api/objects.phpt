--TEST--
Objects are readonly, and survive clone, serialize and a second construction
--FILE--
<?php

use Scheduler\Call;
use Scheduler\Http;
use Scheduler\Loop;
use Scheduler\Retry;
use Scheduler\RetryLater;
use Scheduler\Timer;
use Scheduler\Webhook;

require __DIR__ . '/../support/harness.inc';

schedule_fake();
$http = new Http('http://127.0.0.1/', 'put', ['X-A' => ['1', '2'], 'X-B: 3', 'X-C' => 4], json: new stdClass());
show('given', $http);
show_error(fn () => $http->url = 'http://127.0.0.2/');
show_error(fn () => $http->extra = 1);
show_error(fn () => $http->__construct('http://127.0.0.2/'));

foreach (['itself' => $http, 'clone' => clone $http, 'unserialized' => unserialize(serialize($http))] as $id => $copy) {
    show($id, schedule_get(schedule_every(60, $copy))->action);
}
schedule_every(60, iterator_to_array(schedule_list())[0]->action);
show('distinct timers', schedule_stats()['waiting']);

$retry = unserialize(serialize(new Retry(3, '5 minutes')));
$timer = schedule_get(schedule_in(60, new Call(['Mail', 'send'], [1.0, "\xff" => [null]], '/app/boot.php'), retry: $retry));
show('a timer is plain data', unserialize(serialize($timer)) == $timer);
show('arguments', $timer->action->arguments === [1.0, "\xff" => [null]]);
show_error(fn () => $timer->id = 'other');
show_error(fn () => new Timer());

show_error(fn () => schedule_in(1, unserialize('O:14:"Scheduler\Http":0:{}')));
show_error(fn () => schedule_in(1, unserialize(str_replace('http://127', 'file://127', serialize($http)))));
show_error(fn () => schedule_in(1, $http, retry: (new ReflectionClass(Retry::class))->newInstanceWithoutConstructor()));
show_error(fn () => schedule_in(1, $http, retry: unserialize(str_replace('i:3;', 'i:-3;', serialize($retry)))));
show_error(fn () => unserialize('O:15:"Scheduler\Group":1:{s:4:"name";s:0:"";}')->pause());
show_error(fn () => serialize(schedule_list()));
show_error(fn () => clone new Loop());

$webhook = new Webhook('https://customer.example/hook', ['a' => 1], 'whsec_' . base64_encode(str_repeat('k', 24)));
show('a secret is no property', (array) $webhook);
show_error(fn () => serialize($webhook));
show('RetryLater', (new RetryLater('90s'))->getMessage());
?>
--EXPECT--
given: {"url":"http://127.0.0.1/","method":"put","headers":{"X-A":["1","2"],"0":"X-B: 3","X-C":4},"body":null,"json":{}}
Error: Cannot modify readonly property Scheduler\Http::$url
Error: Cannot create dynamic property Scheduler\Http::$extra
Error: Cannot modify readonly property Scheduler\Http::$url
itself: {"url":"http://127.0.0.1/","method":"PUT","headers":{"X-A":["1","2"],"X-B":"3","X-C":"4"},"body":null,"json":[]}
clone: {"url":"http://127.0.0.1/","method":"PUT","headers":{"X-A":["1","2"],"X-B":"3","X-C":"4"},"body":null,"json":[]}
unserialized: {"url":"http://127.0.0.1/","method":"PUT","headers":{"X-A":["1","2"],"X-B":"3","X-C":"4"},"body":null,"json":[]}
distinct timers: 1
a timer is plain data: true
arguments: true
Error: Cannot modify readonly property Scheduler\Timer::$id
Error: Call to private Scheduler\Timer::__construct() from global scope
Error: Typed property Scheduler\Http::$url must not be accessed before initialization
ValueError: schedule_in(): Argument #2 ($url) must be a URL that starts with http:// or https://
Error: Typed property Scheduler\Retry::$attempts must not be accessed before initialization
ValueError: schedule_in(): Argument #5 ($retry) must be greater than 0
Error: Scheduler\Group::$name must not be empty
Exception: Serialization of 'Scheduler\TimerIterator' is not allowed
Error: Trying to clone an uncloneable object of class Scheduler\Loop
a secret is no property: {"url":"https://customer.example/hook","json":{"a":1}}
Exception: Serialization of 'Scheduler\Webhook' is not allowed
RetryLater: "Retry in 90 s"
