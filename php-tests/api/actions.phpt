--TEST--
Bad actions are refused with their cause
--FILE--
<?php

use Scheduler\Call;
use Scheduler\Command;
use Scheduler\Http;
use Scheduler\Retry;
use Scheduler\Webhook;

require __DIR__ . '/../support/harness.inc';

const URL = 'http://127.0.0.1/';
$secret = base64_encode(str_repeat('k', 24));

show_error(fn () => new Http(URL, 'GET /'));
show_error(fn () => new Http(URL, headers: ['X-A' => "1\r\nX-B: 2"]));
show_error(fn () => new Http(URL, headers: ["X-A\n" => '1']));
show_error(fn () => new Http(URL, headers: ['no colon']));
show_error(fn () => new Http(URL, headers: ['X-A' => null]));
show_error(fn () => new Http(URL, headers: ['Content-Length' => 1]));
show_error(fn () => new Http(URL, headers: ['content-type' => 'Multipart/Form-Data; boundary=x']));
show_error(fn () => new Http(URL, body: 'a', json: 'b'));
show_error(fn () => new Http(URL, body: ['a' => new stdClass()]));
show_error(fn () => new Http(URL, json: "\xff"));
show_error(fn () => new Http(URL, json: NAN));
show_error(fn () => new Webhook('http://2130706433/', [], $secret));
show_error(fn () => new Webhook('https://customer.example/', [], 'not base64!'));
show_error(fn () => new Call('rm -rf'));
show_error(fn () => new Call([new stdClass(), 'run']));
show_error(fn () => new Call(['Mail']));
show_error(fn () => new Call('f', [STDIN]));
show_error(fn () => new Call('f', ['a' => 1, 2]));
show_error(fn () => new Call('f', [], "a\0b"));
show_error(fn () => new Command([]));
show_error(fn () => new Command(["\xff" => 'ls']));
show_error(fn () => new Command(['ls', "a\0b"]));
show_error(fn () => new Command(['ls'], env: ['A=B']));
show_error(fn () => schedule_every(60, new Command(['ls'])));
show_error(fn () => schedule_group('g')->onFailure(new Call('f', ['a' => 1])));
show_error(fn () => new Retry(0));
show_error(fn () => new Retry(factor: 0.5));
show_error(fn () => schedule_group('g')->limit(0));
show_error(fn () => schedule_group('g')->limit(perSecond: NAN));
show('a runtime was started', file_exists(scheduler_folder()));
?>
--EXPECT--
ValueError: Scheduler\Http::__construct(): Argument #2 ($method) must be an HTTP method such as GET or POST
ValueError: Scheduler\Http::__construct(): Argument #3 ($headers) must not have line breaks or other control characters in the header X-A
ValueError: Scheduler\Http::__construct(): Argument #3 ($headers) must have valid header names, "X-A\n" given
ValueError: Scheduler\Http::__construct(): Argument #3 ($headers) must hold 'Name' => 'value' or 'Name: value'
ValueError: Scheduler\Http::__construct(): Argument #3 ($headers) must hold only strings and numbers, null given
ValueError: Scheduler\Http::__construct(): Argument #3 ($headers) must not set Content-Length, which follows from the body
ValueError: Scheduler\Http::__construct(): Argument #3 ($headers) must not ask for multipart/form-data, which PHP does not keep for verifying; send a form or JSON
ValueError: Scheduler\Http::__construct(): Argument #5 ($json) must be null when argument #4 ($body) is given
ValueError: Scheduler\Http::__construct(): Argument #4 ($body) must hold only scalars and arrays, stdClass given
ValueError: Scheduler\Http::__construct(): Argument #5 ($json) must be encodable as JSON: Malformed UTF-8 characters, possibly incorrectly encoded
ValueError: Scheduler\Http::__construct(): Argument #5 ($json) must be encodable as JSON: Inf and NaN cannot be JSON encoded
ValueError: Scheduler\Webhook::__construct(): Argument #1 ($url) must be a public address, 127.0.0.1 given
ValueError: Scheduler\Webhook::__construct(): Argument #3 ($secret) must be base64 after an optional "whsec_", as from 'whsec_' . base64_encode(random_bytes(32))
ValueError: Scheduler\Call::__construct(): Argument #1 ($callable) must name a function, a method or an invokable class, "rm -rf" given
ValueError: Scheduler\Call::__construct(): Argument #1 ($callable) must name a class, since an object cannot be stored, stdClass given
ValueError: Scheduler\Call::__construct(): Argument #1 ($callable) must name a function, a method or an invokable class, an array other than [Class::class, 'method'] given
ValueError: Scheduler\Call::__construct(): Argument #2 ($arguments) must hold only scalars and arrays, resource given
ValueError: Scheduler\Call::__construct(): Argument #2 ($arguments) must not have a positional argument after a named one
ValueError: Scheduler\Call::__construct(): Argument #3 ($bootstrap) must not contain any null bytes
ValueError: Scheduler\Command::__construct(): Argument #1 ($argv) must start with a program
ValueError: Scheduler\Command::__construct(): Argument #1 ($argv) must be a list
ValueError: Scheduler\Command::__construct(): Argument #1 ($argv) must not contain any null bytes
ValueError: Scheduler\Command::__construct(): Argument #3 ($env) must have the names of variables as its keys
ValueError: schedule_every(): Argument #3 ($id) must be given for a recurring Scheduler\Command outside Group::sync(), since a deploy changes its paths
ValueError: Scheduler\Group::onFailure(): Argument #1 ($action) must not have named arguments, since the failed run is passed after them
ValueError: Scheduler\Retry::__construct(): Argument #1 ($attempts) must be greater than 0
ValueError: Scheduler\Retry::__construct(): Argument #3 ($factor) must be a finite number that is at least 1
ValueError: Scheduler\Group::limit(): Argument #1 ($concurrency) must be greater than 0
ValueError: Scheduler\Group::limit(): Argument #2 ($perSecond) must be a finite number greater than 0
a runtime was started: false
