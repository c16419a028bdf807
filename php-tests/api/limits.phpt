--TEST--
Each limit is exact, and input beyond it is refused quickly
--FILE--
<?php

use Scheduler\Call;
use Scheduler\Command;
use Scheduler\Http;

require __DIR__ . '/../support/harness.inc';

const URL = 'http://127.0.0.1/';
schedule_fake();

$longest = str_repeat("\xff", 254) . "\0";
$timer = schedule_get(schedule_in(60, str_pad(URL, 16 * 1024, 'a'), $longest, $longest, lock: $longest));
show('any 255 bytes', [$timer->id, $timer->group, $timer->lock] === [$longest, $longest, $longest]);
foreach (['id', 'group', 'lock'] as $name) {
    show_error(fn () => schedule_in(60, URL, ...[$name => "$longest!"]));
}
show_error(fn () => schedule_in(60, URL, ''));

$nested = fn (int $levels) => array_reduce(range(1, $levels), fn ($inner) => [$inner], 1);
show('64 levels', schedule_get(schedule_in(60, new Call('f', $nested(64))))->action->arguments === $nested(64));
show('64 in JSON', schedule_get(schedule_in(60, new Http(URL, json: $nested(64))))->action->json === $nested(64));
show_error(fn () => new Call('f', $nested(65)));
show_error(fn () => new Http(URL, json: $nested(65)));

$cycle = [1];
$cycle[] = &$cycle;
show_error(fn () => new Call('f', $cycle));
$shared = array_reduce(range(1, 60), fn ($inner) => [$inner, $inner], 1);
show_error(fn () => new Http(URL, json: $shared));

show('a large body', strlen(schedule_get(schedule_in(60, new Http(URL, body: str_repeat('a', 1_048_000))))->action->body));
show_error(fn () => new Http(URL, body: str_repeat('a', 1 << 20)));
show_error(fn () => new Command(['echo', str_repeat('a', 1 << 20)]));

$value = 1;
$call = new Call('f', [&$value]);
$value = 2;
show('references are copied', schedule_get(schedule_in(60, $call))->action->arguments);
?>
--EXPECT--
any 255 bytes: true
ValueError: schedule_in(): Argument #3 ($id) must be at most 255 bytes long, 256 given
ValueError: schedule_in(): Argument #4 ($group) must be at most 255 bytes long, 256 given
ValueError: schedule_in(): Argument #7 ($lock) must be at most 255 bytes long, 256 given
ValueError: schedule_in(): Argument #3 ($id) must not be empty
64 levels: true
64 in JSON: true
ValueError: Scheduler\Call::__construct(): Argument #2 ($arguments) must not be nested deeper than 64 levels, or contain itself
ValueError: Scheduler\Http::__construct(): Argument #5 ($json) must not be nested deeper than 64 levels, or contain itself
ValueError: Scheduler\Call::__construct(): Argument #2 ($arguments) must not be nested deeper than 64 levels, or contain itself
ValueError: Scheduler\Http::__construct(): Argument #5 ($json) must not make the action larger than 1 MiB
a large body: 1048000
ValueError: Scheduler\Http::__construct(): Argument #4 ($body) must not make the action larger than 1 MiB
ValueError: Scheduler\Command::__construct(): Argument #1 ($argv) must not make the action larger than 1 MiB
references are copied: [1]
