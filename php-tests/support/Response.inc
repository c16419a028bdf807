<?php

declare(strict_types=1);

namespace Support;

use RuntimeException;

final class Response
{
    /** @param array<string, string> $headers by lower-case name */
    private function __construct(
        public readonly int $status,
        public readonly array $headers,
        public readonly string $body,
    ) {
    }

    /**
     * Sends one request, and follows no redirect.
     *
     * @param array<string, string> $headers
     */
    public static function fetch(string $url, string $method = 'GET', array $headers = [], string $body = ''): self
    {
        $stream = @fopen($url, 'r', context: stream_context_create(['http' => [
            'method' => $method,
            'header' => array_map(static fn ($name, $value) => "$name: $value", array_keys($headers), $headers),
            'content' => $body,
            'follow_location' => false,
            'ignore_errors' => true,
        ]])) ?: throw new RuntimeException(error_get_last()['message'] ?? "No answer from $url");
        $lines = stream_get_meta_data($stream)['wrapper_data'];
        $received = [];
        foreach (array_slice($lines, 1) as $line) {
            [$name, $value] = explode(':', $line, 2);
            $received[strtolower($name)] = trim($value);
        }
        return new self((int) explode(' ', $lines[0])[1], $received, (string) stream_get_contents($stream));
    }
}
