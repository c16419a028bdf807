<?php

declare(strict_types=1);

namespace Bench;

use RuntimeException;
use Support\Nginx;

/** An nginx that answers 204 as fast as it can, and logs when. */
final class Sink
{
    private readonly Nginx $nginx;
    private int $expected = 0;

    public function __construct(bool $tls = false)
    {
        $server = 'access_log arrivals time buffer=64k flush=20ms; return 204;';
        $this->nginx = new Nginx($server, $tls, 'log_format time $msec;');
    }

    public function url(string $uri): string
    {
        return $this->nginx->url($uri);
    }

    /** Waits for $count more requests, and returns when the last of them arrived. */
    public function timeOfLast(int $count): float
    {
        $log = "{$this->nginx->folder}/arrivals";
        // Every line is as long as this one, so that waiting takes no processor time from what is measured.
        $line = strlen(sprintf("%.3f\n", time()));
        $this->expected += $count * $line;
        wait_for(fn () => (int) filesize($log) >= $this->expected, "$count requests", 300);
        filesize($log) === $this->expected || throw new RuntimeException('More requests arrived than were scheduled');
        return (float) file_get_contents($log, offset: $this->expected - $line);
    }
}
