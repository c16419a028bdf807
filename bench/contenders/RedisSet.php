<?php

declare(strict_types=1);

namespace Bench;

use Closure;
use Redis;

/** URLs in a Redis sorted set, scored by due time. */
final class RedisSet extends Peer
{
    public static function name(): string
    {
        return 'Redis';
    }

    public function connect(): Closure
    {
        $redis = $this->client();
        return static fn (float $due, string $url) => $redis->zAdd('timers', $due, $url);
    }

    public function load(iterable $timers): void
    {
        $redis = $this->client();
        foreach (self::chunks($timers, 1000) as $chunk) {
            $redis->rawCommand('ZADD', 'timers', ...array_merge(...$chunk));
        }
    }

    protected function command(): array
    {
        return [
            'redis-server', '--dir', $this->folder, '--unixsocket', $this->socket(), '--port', '0', '--save', '',
            '--appendonly', 'yes', '--appendfsync', $this->durable ? 'always' : 'everysec',
        ];
    }

    protected function greet(): void
    {
        $this->client()->zCard('timers');
    }

    protected function work(float $poll): never
    {
        $redis = $this->client();
        while (true) {
            /** @var list<string> $due */
            $due = $redis->zRangeByScore('timers', '-inf', sprintf('%.6f', microtime(true)), ['limit' => [0, 500]]);
            if ($due === []) {
                sleep_until(microtime(true) + $poll);
                continue;
            }
            $this->fetch($due);
            $redis->zRem('timers', ...$due);
        }
    }

    private function client(): Redis
    {
        $redis = new Redis();
        $redis->connect($this->socket());
        return $redis;
    }
}
