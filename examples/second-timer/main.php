<?php

// Two closures that repeat every 3 s and one that fires once after 6 s, each in a child process.
// Usage: php main.php [SECONDS TO RUN, default 10]

declare(strict_types=1);

$loop = new Scheduler\Loop(fork: true);
$start = microtime(true);
$say = static function (string $text) use ($start): void {
    printf("%4.1f s  process %d: %s\n", microtime(true) - $start, getmypid(), $text);
};

$loop->every(3, static function () use ($say): void {
    $say('slow task');
    // This delays no other timer.
    sleep(2);
});
$loop->every(3, static fn () => $say('quick task'));
$loop->in(6, static fn () => $say('once'));

// A child cannot stop its parent's loop, but a signal handler can.
pcntl_async_signals(true);
pcntl_signal(SIGINT, static fn () => $loop->stop());
pcntl_signal(SIGALRM, static fn () => $loop->stop());
pcntl_alarm((int) ($argv[1] ?? 10));

$say('started');
$loop->run();
$say('stopped');
