<?php

declare(strict_types=1);

namespace Torture;

/**
 * One file under Linux's page cache, replayed from a trace to find what a power cut could leave of it.
 *
 * A changed page reaches the disk with the next flush, or by chance before. A flush that fails forgets its pages.
 */
final class Disk
{
    public const FILES = ['timers.db', 'timers.db-wal', 'journal'];
    private const PAGE = 4096;

    /** @var array<int, string> by page, as are the next two */
    private array $cache;
    /** @var array<int, array{int, string}> a version and its bytes */
    private array $stored;
    /** @var array<int, array{int, string}> */
    private array $dirty = [];
    /** @var array<int, array{int, array<int, array{int, string}>}> by thread: the size and pages being flushed */
    private array $flushes = [];
    private int $size;
    private int $storedSize;
    private int $version = 0;

    /** @param float $luck the chance that a page is written without a flush */
    public function __construct(string $content, private readonly float $luck)
    {
        $this->cache = $content === '' ? [] : str_split($content, self::PAGE);
        $this->stored = array_map(static fn (string $page) => [0, $page], $this->cache);
        $this->size = $this->storedSize = strlen($content);
    }

    /**
     * @param list<self> $disks in the order of FILES
     */
    public static function replay(string $path, array $disks): void
    {
        $trace = fopen($path, 'r');
        while (strlen($head = (string) fread($trace, 32)) === 32) {
            [1 => $event, 2 => $file, 3 => $number, 4 => $length] = unpack('q4', $head);
            $disk = $disks[$file];
            match ($event) {
                0 => $disk->write($number, (string) fread($trace, $length)),
                1 => $disk->truncate($number),
                2 => $disk->beginFlush($number),
                3 => $disk->endFlush($number),
                4 => $disk->failFlush($number),
            };
        }
    }

    public function afterPowerCut(): string
    {
        $content = '';
        for ($page = 0; $page * self::PAGE < $this->storedSize; $page++) {
            $content .= str_pad($this->stored[$page][1] ?? '', self::PAGE, "\0");
        }
        return substr($content, 0, $this->storedSize);
    }

    private function write(int $offset, string $bytes): void
    {
        for ($done = 0; $done < strlen($bytes); $done += strlen($piece)) {
            [$page, $within] = [intdiv($offset + $done, self::PAGE), ($offset + $done) % self::PAGE];
            $piece = substr($bytes, $done, self::PAGE - $within);
            $old = str_pad($this->cache[$page] ?? '', self::PAGE, "\0");
            $this->cache[$page] = substr_replace($old, $piece, $within, strlen($piece));
            $this->dirty[$page] = [++$this->version, $this->cache[$page]];
            $this->size = max($this->size, $offset + $done + strlen($piece));
            if (chance($this->luck)) {
                [$this->stored[$page], $this->storedSize] = [$this->dirty[$page], $this->size];
            }
        }
    }

    private function truncate(int $size): void
    {
        $isKept = static fn (int $page) => $page * self::PAGE < $size;
        $this->cache = array_filter($this->cache, $isKept, ARRAY_FILTER_USE_KEY);
        $this->dirty = array_filter($this->dirty, $isKept, ARRAY_FILTER_USE_KEY);
        $this->size = $size;
    }

    private function beginFlush(int $thread): void
    {
        $this->flushes[$thread] = [$this->size, $this->dirty];
    }

    private function endFlush(int $thread): void
    {
        [$size, $pages] = $this->flushes[$thread];
        foreach ($pages as $page => $written) {
            $this->stored[$page] = $written[0] > ($this->stored[$page][0] ?? 0) ? $written : $this->stored[$page];
        }
        // Another thread's flush may have begun later, and ended first.
        $this->storedSize = max($size, min($this->storedSize, $this->size));
        $this->failFlush($thread);
    }

    private function failFlush(int $thread): void
    {
        foreach ($this->flushes[$thread][1] as $page => [$version]) {
            if (($this->dirty[$page][0] ?? null) === $version) {
                unset($this->dirty[$page]);
            }
        }
    }
}
