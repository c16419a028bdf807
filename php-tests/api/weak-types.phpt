--TEST--
Arguments are coerced and refused as for a built-in function
--FILE--
<?php

use Scheduler\Action;
use Scheduler\Call;
use Scheduler\Command;
use Scheduler\Missed;

require __DIR__ . '/../support/harness.inc';

class Mine implements Action
{
}

const URL = 'http://127.0.0.1/';
schedule_fake();
$text = new class {
    public function __toString(): string
    {
        return 'from-object';
    }
};

show('int as id', schedule_in(60, URL, 42));
show('Stringable as id', schedule_in(60, URL, $text));
show('text as int', count(schedule_preview('* * * * *', '3')));
show('named', schedule_every(url: URL, jitter: 1, id: 'named', interval: 60));
show('unpacked', schedule_in(...['delay' => 60, 'url' => URL, 'replace' => 0, 'id' => 'unpacked']));

show_error(fn () => schedule_at([], URL));
show_error(fn () => schedule_in(null, URL));
show_error(fn () => schedule_in(1, URL, retry: 3));
show_error(fn () => schedule_every(1, URL, overlap: Missed::Skip));
show_error(fn () => schedule_preview('* * * * *', 'three'));
show_error(fn () => schedule_in(1));
show_error(fn () => schedule_stats(1));
show_error(fn () => schedule_in(1, URL, tries: 1));
show_error(fn () => schedule_in(1, id: 'a'));
show_error(fn () => schedule_batch('no_such_function'));
show_error(fn () => Command::php('a.php', verbose: 'yes'));
show_error(fn () => Command::php('a.php', 'b', []));
show_error(fn () => schedule_at('+1 hour', fn () => 1));
show_error(fn () => new Call(strlen(...)));
show_error(fn () => schedule_in(1, new Mine()));
show_error(fn () => schedule_cancel(new class {
    public function __toString(): string
    {
        throw new LogicException('from __toString');
    }
}));
?>
--EXPECT--
int as id: "42"
Stringable as id: "from-object"
text as int: 3
named: "named"
unpacked: "unpacked"
TypeError: schedule_at(): Argument #1 ($time) must be of type DateTimeInterface|string|int|float, array given
TypeError: schedule_in(): Argument #1 ($delay) must be of type DateInterval|string|int|float, null given
TypeError: schedule_in(): Argument #5 ($retry) must be of type ?Scheduler\Retry, int given
TypeError: schedule_every(): Argument #11 ($overlap) must be of type Scheduler\Overlap, Scheduler\Missed given
TypeError: schedule_preview(): Argument #2 ($count) must be of type int, string given
ArgumentCountError: schedule_in() expects at least 2 arguments, 1 given
ArgumentCountError: schedule_stats() expects exactly 0 arguments, 1 given
Error: Unknown named parameter $tries
ArgumentCountError: schedule_in(): Argument #2 ($url) not passed
TypeError: schedule_batch(): Argument #1 ($work) must be a valid callback, function "no_such_function" not found or invalid function name
ArgumentCountError: Scheduler\Command::php() does not accept unknown named parameters
TypeError: Scheduler\Command::php(): Argument #3 must be of type string, array given
TypeError: schedule_at(): Argument #2 ($url) must be of type Scheduler\Action|string, Closure given; a closure cannot be stored, so name a function or method with Scheduler\Call, or run the closure in this process with Scheduler\Loop
TypeError: Scheduler\Call::__construct(): Argument #1 ($callable) must be of type array|string, Closure given; a closure cannot be stored, so name a function or method with Scheduler\Call, or run the closure in this process with Scheduler\Loop
TypeError: schedule_in(): Argument #2 ($url) must be a URL, or a Scheduler\Http, Webhook, Call or Command, Mine given
LogicException: from __toString
