<?php

declare(strict_types=1);

namespace Support;

/** An HTTP server on loopback that records what arrives. It answers 200 unless told otherwise. */
final class Receiver
{
    public readonly int $port;
    private readonly string $folder;
    private readonly Process $process;
    /** @var array<string, array<string, mixed>> by path */
    private array $rules = [];
    /** @var list<Request> */
    private array $requests = [];
    private int $bytesRead = 0;

    public function __construct(?int $port = null)
    {
        $this->port = $port ?? free_port();
        $this->folder = scratch_folder('receiver');
        touch("$this->folder/requests");
        $this->saveRules();
        $code = 'require $argv[1]; require $argv[2]; (new Support\ReceiverServer((int) $argv[3], $argv[4]))->run();';
        $this->process = new Process([
            PHP_BINARY, '-n', '-d', 'memory_limit=-1', '-r', $code,
            __DIR__ . '/Request.inc', __DIR__ . '/ReceiverServer.inc', (string) $this->port, $this->folder,
        ]);
        $this->process->waitForOutput('listening');
    }

    public function url(string $uri = '/'): string
    {
        return "http://127.0.0.1:$this->port$uri";
    }

    /**
     * Sets the answer for a path, also to requests that hang there.
     *
     * @param int|non-empty-list<int> $status a list is used in turn, and its last one from then on
     * @param array<string, string> $headers
     */
    public function answer(
        string $path,
        int|array $status = 200,
        string $body = '',
        array $headers = [],
        float $delay = 0.0,
    ): void {
        $statuses = (array) $status;
        $this->rules[$path] = ['id' => hrtime(true)] + compact('statuses', 'body', 'headers', 'delay');
        $this->saveRules();
    }

    /** Leaves requests for a path unanswered until answer() is called for it. */
    public function hang(string $path): void
    {
        $this->answer($path, delay: INF);
    }

    /** @return list<Request> what has arrived so far, at one path or all, oldest first */
    public function requests(?string $path = null): array
    {
        $lines = explode("\n", (string) file_get_contents("$this->folder/requests", offset: $this->bytesRead));
        foreach (array_slice($lines, 0, -1) as $line) {
            $this->bytesRead += strlen($line) + 1;
            $this->requests[] = unserialize(base64_decode($line));
        }
        return array_values(array_filter($this->requests, static fn (Request $r) => $r->path === ($path ?? $r->path)));
    }

    /** @return list<string> the URIs of what has arrived so far */
    public function uris(): array
    {
        return array_column($this->requests(), 'uri');
    }

    /** @return list<Request> the first $count requests, once they have arrived */
    public function wait(int $count = 1, ?string $path = null): array
    {
        wait_for(fn () => count($this->requests($path)) >= $count, "$count requests at " . ($path ?? 'any path'));
        return array_slice($this->requests($path), 0, $count);
    }

    /** The first request at a path, once it has arrived. */
    public function first(string $path): Request
    {
        return $this->wait(1, $path)[0];
    }

    public function stop(): void
    {
        $this->process->stop();
    }

    private function saveRules(): void
    {
        write_file("$this->folder/rules", serialize($this->rules));
    }
}
