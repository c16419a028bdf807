<?php

declare(strict_types=1);

namespace Bench;

use Closure;
use CurlHandle;
use CurlMultiHandle;
use Exception;
use RuntimeException;
use Support\Process;

/** A server on a Unix socket, with PHP workers that fetch what is due. They keep no history and sign nothing. */
abstract class Peer extends Contender
{
    private const REQUESTS_AT_ONCE = 32;

    protected int $workers = 1;
    private ?Process $server = null;
    private ?CurlMultiHandle $multi = null;
    /** @var list<CurlHandle> */
    private array $spareHandles = [];

    public function start(): void
    {
        $server = $this->server = new Process($this->command());
        // Its restart is timed, so this asks more often than wait_for() would.
        for ($deadline = time() + 300; $server->isRunning() && time() < $deadline; usleep(1000)) {
            try {
                $this->greet();
                return;
            } catch (Exception) {
                continue;
            }
        }
        throw new RuntimeException(static::name() . " did not start:\n{$server->output()}");
    }

    public function stop(): void
    {
        $this->server?->stop();
    }

    public function pids(): array
    {
        return $this->server === null ? [] : [$this->server->pid];
    }

    /** Nothing fires without its workers. */
    public function hold(): void
    {
    }

    public function whileFiring(float $poll, Closure $work): mixed
    {
        return beside($this->workers, fn () => $this->work($poll), $work);
    }

    public function socket(): string
    {
        return "$this->folder/socket";
    }

    /** @return list<string> */
    abstract protected function command(): array;

    /** Throws until the server answers. */
    abstract protected function greet(): void;

    abstract protected function work(float $poll): never;

    /** @param array<string> $urls */
    protected function fetch(array $urls): void
    {
        $multi = $this->multi ??= curl_multi_init();
        $waiting = array_reverse($urls);
        [$inFlight, $active, $queued] = [0, 0, 0];
        while ($waiting !== [] || $inFlight > 0) {
            while ($waiting !== [] && $inFlight < self::REQUESTS_AT_ONCE) {
                $handle = array_pop($this->spareHandles) ?? self::newHandle();
                curl_setopt($handle, CURLOPT_URL, array_pop($waiting));
                curl_multi_add_handle($multi, $handle);
                $inFlight++;
            }
            curl_multi_exec($multi, $active);
            if ($active === $inFlight) {
                curl_multi_select($multi, 0.01);
            }
            while ($done = curl_multi_info_read($multi, $queued)) {
                /** @var array{handle: CurlHandle} $done */
                curl_multi_remove_handle($multi, $done['handle']);
                $this->spareHandles[] = $done['handle'];
                $inFlight--;
            }
        }
    }

    protected static function newHandle(): CurlHandle
    {
        $handle = curl_init() ?: throw new RuntimeException('Cannot start curl');
        curl_setopt_array($handle, [CURLOPT_RETURNTRANSFER => true, CURLOPT_PROXY => '']);
        return $handle;
    }
}
