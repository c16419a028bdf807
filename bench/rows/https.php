<?php

// Firing over HTTPS, and with large bodies.

declare(strict_types=1);

namespace Bench;

use Scheduler\Http;
use Support\Nginx;

putenv('SSL_CERT_FILE=' . Nginx::authority());
$body = random_bytes(100 << 10);

$rows = [];
foreach (['HTTP' => new Sink(), 'HTTPS' => new Sink(tls: true)] as $scheme => $sink) {
    $rows += medians([
        $scheme => alone(static fn (Scheduler $s) => ['requests/s' => backlog_rate($s, $sink, scaled(30_000))]),
        "$scheme, 100 KiB bodies" => alone(static function () use ($sink, $body): array {
            $post = new Http($sink->url('/'), body: $body);
            return ['requests/s' => release_rate($sink, scaled(1_000), static fn () => schedule_in(0, $post))];
        }),
    ]);
}
table('Firing a backlog at nginx', $rows);
