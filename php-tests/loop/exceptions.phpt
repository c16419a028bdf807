--TEST--
An exception leaves run() with the loop still usable
--FILE--
<?php

use Scheduler\Loop;

require __DIR__ . '/../support/harness.inc';

final class Owner
{
    public function plan(Loop $loop): void
    {
        $loop->in(0, [$this, 'secret']);
    }

    private function secret(): void
    {
        echo "a private method\n";
    }
}

$loop = new Loop();
$count = 0;
$every = $loop->every('1ms', function () use (&$count): void {
    throw new LogicException('firing ' . ++$count);
});
show_error($loop->run(...));
show_error($loop->run(...));
$loop->cancel($every);

$loop->in(0, $loop->run(...));
show_error($loop->run(...));
(new Owner())->plan($loop);
$loop->run();
show_error(fn () => $loop->__construct());

$loop->in(0, fn () => exit("exit ends the script\n"));
$loop->run();
echo "not reached\n";
?>
--EXPECT--
LogicException: firing 1
LogicException: firing 2
Scheduler\SchedulerException: Cannot run a loop that is already running
a private method
Error: Cannot modify readonly property Scheduler\Loop::$callbacks
exit ends the script
