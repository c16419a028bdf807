<?php

declare(strict_types=1);

namespace Support;

/** A request as it reached a Receiver. */
final class Request
{
    public readonly string $path;

    /**
     * @param float $at when it was read, in Unix seconds
     * @param string $uri path and query, as sent
     * @param array<string, string> $headers by lower-case name
     * @param int $concurrent how many requests were unanswered then, this one included
     */
    public function __construct(
        public readonly float $at,
        public readonly string $method,
        public readonly string $uri,
        public readonly array $headers,
        public readonly string $body,
        public readonly int $concurrent,
    ) {
        $this->path = explode('?', $uri)[0];
    }

    public function query(string $name): ?string
    {
        parse_str(explode('?', $this->uri, 2)[1] ?? '', $query);
        return is_string($query[$name] ?? null) ? $query[$name] : null;
    }
}
