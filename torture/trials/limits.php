<?php

// Each limit, just under on a real runtime and far over, with memory and processor time capped.

declare(strict_types=1);

use Scheduler\Call;
use Scheduler\Command;
use Scheduler\Http;
use Scheduler\Webhook;
use Support\Receiver;

require __DIR__ . '/../support/prelude.php';

$receiver = new Receiver();
$url = str_pad($receiver->url('/?'), 16 << 10, 'a');
[$name, $body] = [str_repeat("\xff", 255), noise(1_000_000)];
$nested = static fn (int $levels) => array_reduce(range(1, $levels), static fn ($inner) => [$inner], 1);

schedule_at('9999-12-31 23:59:59.999999 UTC', new Call('f', $nested(64)), 'last');
schedule_group($name)->pause();
schedule_in(0, new Http($url, body: $body), $name, $name, lock: $name);
foreach ([100_000 => new Http(nowhere()), 268 => new Http(nowhere(), body: $body)] as $count => $action) {
    schedule_batch(static function () use ($count, $action): void {
        array_map(static fn () => schedule_in('1 day', $action, group: "$count"), range(1, $count));
    });
    $peak = megabytes(runtime_pid(), 'VmHWM');
    expect($peak < 100, "a batch of $count leaves the runtime small: $peak MB");
    kill_scheduler();
    expect(schedule_group("$count")->clear() === $count, "all $count outlast a crash");
}
$last = schedule_get('last');
expect($last->nextAt->getTimestamp() === 253_402_300_799 && $last->action->arguments === $nested(64), 'it is kept');
schedule_group($name)->resume();
$request = $receiver->first('/');
expect($receiver->url($request->uri) === $url && $request->body === $body, 'the largest request arrives whole');

$huge = str_repeat('a', 256 << 20);
$wide = array_fill(0, 5_000_000, 'a');
$deep = $nested(10_000);
$doubling = array_reduce(range(1, 60), static fn ($inner) => [$inner, $inner], 'a');
$hugeUrl = "http://127.0.0.1/$huge";
$farOver = [
    'id' => static fn () => schedule_in(1, nowhere(), $huge),
    'group' => static fn () => schedule_in(1, nowhere(), group: $huge),
    'lock' => static fn () => schedule_in(1, nowhere(), lock: $huge),
    'a group by name' => static fn () => schedule_group($huge),
    'URL' => static fn () => schedule_in(1, $hugeUrl),
    'method' => static fn () => new Http(nowhere(), $huge),
    'header' => static fn () => new Http(nowhere(), headers: ['a' => $huge]),
    'header name' => static fn () => new Http(nowhere(), headers: [$huge => 'a']),
    'headers' => static fn () => new Http(nowhere(), headers: ['a' => $wide]),
    'secret' => static fn () => new Webhook('https://example.com/', 1, $huge),
    'callable' => static fn () => new Call($huge),
    'bootstrap' => static fn () => new Call('f', [], $huge),
    'argument' => static fn () => new Command([$huge]),
    'arguments' => static fn () => new Command($wide),
    'cwd' => static fn () => new Command(['true'], $huge),
    'env' => static fn () => new Command(['true'], env: ['a' => $huge]),
    'script' => static fn () => Command::php($huge),
    'script arguments' => static fn () => Command::php('/a.php', ...array_fill(0, 1000, str_repeat('a', 500_000))),
    'body' => static fn () => new Http(nowhere(), body: $huge),
    'time' => static fn () => schedule_at($huge, nowhere()),
    'year' => static fn () => schedule_at((new DateTime())->setDate(200_000_000_000, 1, 1), nowhere()),
    'seconds' => static fn () => schedule_at(PHP_FLOAT_MAX, nowhere()),
    'delay' => static fn () => schedule_in(PHP_INT_MAX, nowhere()),
    'duration' => static fn () => schedule_in($huge, nowhere()),
    'expression' => static fn () => schedule_cron($huge, nowhere()),
    'time zone' => static fn () => schedule_cron('@daily', nowhere(), timezone: $huge),
    'preview' => static fn () => schedule_preview('* * * * *', PHP_INT_MAX),
];
$shapes = ['long' => [$huge], 'key' => [$huge => 1], 'wide' => $wide, 'deep' => $deep, 'doubling' => $doubling];
foreach ($shapes as $shape => $value) {
    $farOver["$shape form"] = static fn () => new Http(nowhere(), body: $value);
    $farOver["$shape JSON"] = static fn () => new Http(nowhere(), json: $value);
    $farOver["$shape webhook"] = static fn () => new Webhook('https://example.com/', $value, base64_encode(noise(24)));
    $farOver["$shape arguments"] = static fn () => new Call('f', $value);
}

// Each in a process of its own, which may take 100 MB more and 2 s of the processor. So it cannot even copy the input.
$failures = [];
foreach ($farOver as $what => $call) {
    if (($child = pcntl_fork()) === 0) {
        $room = (int) (megabytes(getmypid(), 'VmSize') + 100) << 20;
        $caps = [POSIX_RLIMIT_AS => $room, POSIX_RLIMIT_CPU => 2, POSIX_RLIMIT_CORE => 0];
        array_map(posix_setrlimit(...), array_keys($caps), $caps, $caps);
        try {
            $call();
        } catch (ValueError $error) {
            exit(strlen($error->getMessage()) < 1000 ? 0 : 1);
        }
        exit(1);
    }
    pcntl_waitpid($child, $status);
    $status === 0 || $failures[] = $what;
}
expect($failures === [], 'these are refused within the caps: ' . implode(', ', $failures));
echo 'the largest of everything outlasts a crash; ', count($farOver), " inputs far over a limit are refused\n";
