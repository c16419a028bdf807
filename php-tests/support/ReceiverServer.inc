<?php

declare(strict_types=1);

namespace Support;

use RuntimeException;

/** The process behind a Receiver: one loop over many keep-alive connections. */
final class ReceiverServer
{
    private const OK = ['id' => 0, 'statuses' => [200], 'body' => '', 'headers' => [], 'delay' => 0.0];

    /** @var array<int, resource> by connection, as are the next four */
    private array $sockets = [];
    /** @var array<int, string> */
    private array $input = [];
    /** @var array<int, string> */
    private array $output = [];
    /** @var array<int, bool> */
    private array $closing = [];
    /** @var array<int, Request> */
    private array $unanswered = [];
    /** @var array<int, int> how often each rule has answered */
    private array $uses = [];

    public function __construct(private readonly int $port, private readonly string $folder)
    {
    }

    public function run(): never
    {
        $context = stream_context_create(['socket' => ['backlog' => 4096, 'tcp_nodelay' => true]]);
        $listener = stream_socket_server("tcp://127.0.0.1:$this->port", context: $context)
            ?: throw new RuntimeException("Cannot listen on port $this->port");
        echo "listening\n";
        while (true) {
            $readable = $this->sockets + [0 => $listener];
            $writable = array_intersect_key($this->sockets, array_filter($this->output, 'strlen'));
            $none = null;
            stream_select($readable, $writable, $none, $this->unanswered === [] ? 3600 : 0, 2000);
            foreach ($readable as $id => $socket) {
                $id === 0 ? $this->accept($listener) : $this->read($id);
            }
            $this->answer();
            foreach (array_filter($this->output, 'strlen') as $id => $bytes) {
                $this->output[$id] = substr($bytes, (int) @fwrite($this->sockets[$id], $bytes));
                if ($this->output[$id] === '' && $this->closing[$id]) {
                    $this->close($id);
                }
            }
        }
    }

    /** @param resource $listener */
    private function accept($listener): void
    {
        $socket = @stream_socket_accept($listener, 0);
        if ($socket !== false) {
            stream_set_blocking($socket, false);
            stream_set_read_buffer($socket, 0);
            $id = (int) $socket;
            [$this->sockets[$id], $this->input[$id], $this->output[$id]] = [$socket, '', ''];
        }
    }

    private function read(int $id): void
    {
        $bytes = (string) @fread($this->sockets[$id], 1 << 16);
        $at = microtime(true);
        if ($bytes === '') {
            $this->close($id);
            return;
        }
        $this->input[$id] .= $bytes;
        $parts = explode("\r\n\r\n", $this->input[$id], 2);
        $lines = explode("\r\n", $parts[0]);
        $headers = [];
        foreach (array_slice($lines, 1) as $line) {
            [$name, $value] = explode(':', $line, 2) + [1 => ''];
            $name = strtolower($name);
            $headers[$name] = (isset($headers[$name]) ? "$headers[$name], " : '') . trim($value);
        }
        if (isset($parts[1]) && strlen($parts[1]) >= (int) ($headers['content-length'] ?? 0)) {
            [$method, $uri] = explode(' ', $lines[0]) + [1 => ''];
            $request = new Request($at, $method, $uri, $headers, $parts[1], count($this->unanswered) + 1);
            [$this->input[$id], $this->unanswered[$id]] = ['', $request];
            $this->closing[$id] = strtolower($headers['connection'] ?? '') === 'close';
            file_put_contents("$this->folder/requests", base64_encode(serialize($request)) . "\n", FILE_APPEND);
        }
    }

    private function close(int $id): void
    {
        fclose($this->sockets[$id]);
        unset($this->sockets[$id], $this->input[$id], $this->output[$id], $this->closing[$id], $this->unanswered[$id]);
    }

    private function answer(): void
    {
        $rules = $this->unanswered === [] ? [] : unserialize((string) file_get_contents("$this->folder/rules"));
        foreach ($this->unanswered as $id => $request) {
            $rule = $rules[$request->path] ?? self::OK;
            if (microtime(true) < $request->at + $rule['delay']) {
                continue;
            }
            $use = $this->uses[$rule['id']] = ($this->uses[$rule['id']] ?? -1) + 1;
            $head = 'HTTP/1.1 ' . ($rule['statuses'][$use] ?? end($rule['statuses'])) . " Status\r\n";
            foreach ($rule['headers'] + ['Content-Length' => strlen($rule['body'])] as $name => $value) {
                $head .= "$name: $value\r\n";
            }
            $this->output[$id] .= "$head\r\n" . ($request->method === 'HEAD' ? '' : $rule['body']);
            unset($this->unanswered[$id]);
        }
    }
}
