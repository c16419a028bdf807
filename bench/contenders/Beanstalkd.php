<?php

declare(strict_types=1);

namespace Bench;

use Closure;
use RuntimeException;

/** Delayed jobs in beanstalkd, spoken to without a client library. */
final class Beanstalkd extends Peer
{
    protected int $workers = 4;

    public static function name(): string
    {
        return 'beanstalkd';
    }

    public function connect(): Closure
    {
        $socket = $this->open();
        return static function (float $due, string $url) use ($socket): string {
            $delay = max(0, ceil($due - microtime(true)));
            return self::ask($socket, sprintf("put 0 %d 60 %d\r\n%s", $delay, strlen($url), $url), 'INSERTED');
        };
    }

    public function load(iterable $timers): void
    {
        $put = $this->connect();
        foreach ($timers as [$due, $url]) {
            $put($due, $url);
        }
    }

    protected function command(): array
    {
        return ['beanstalkd', '-l', "unix:{$this->socket()}", '-b', $this->folder, '-f', $this->durable ? '0' : '50'];
    }

    protected function greet(): void
    {
        self::ask($this->open(), 'list-tube-used', 'USING');
    }

    protected function work(float $poll): never
    {
        [$socket, $curl] = [$this->open(), self::newHandle()];
        while (true) {
            $job = explode(' ', self::ask($socket, 'reserve', 'RESERVED'))[1];
            curl_setopt($curl, CURLOPT_URL, trim((string) fgets($socket)));
            curl_exec($curl);
            self::ask($socket, "delete $job", 'DELETED');
        }
    }

    /** @return resource */
    private function open(): mixed
    {
        return @stream_socket_client("unix://{$this->socket()}") ?: throw new RuntimeException('No beanstalkd');
    }

    /** @param resource $socket */
    private static function ask(mixed $socket, string $command, string $expected): string
    {
        fwrite($socket, "$command\r\n");
        $answer = (string) fgets($socket);
        return str_starts_with($answer, $expected) ? $answer : throw new RuntimeException("beanstalkd said $answer");
    }
}
