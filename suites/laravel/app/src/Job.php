<?php

declare(strict_types=1);

namespace App;

use Illuminate\Bus\Batchable;
use Illuminate\Bus\Queueable;
use Illuminate\Contracts\Queue\ShouldQueue;
use Illuminate\Queue\InteractsWithQueue;
use Throwable;

/** A job that runs the code which a test gives it. */
class Job implements ShouldQueue
{
    use Batchable;
    use InteractsWithQueue;
    use Queueable;

    /** @param list<int>|null $backoff */
    public function __construct(
        public string $code,
        public ?int $tries = null,
        public ?array $backoff = null,
        public ?int $timeout = null,
        public ?int $retryUntil = null,
        public ?int $maxExceptions = null,
    ) {
    }

    public static function note(string|int|float $text): void
    {
        file_put_contents(base_path('../../notes'), "$text\n", FILE_APPEND);
    }

    public function handle(): void
    {
        eval("namespace App; $this->code");
    }

    public function failed(?Throwable $error): void
    {
        self::note('failed: ' . ($error instanceof \LogicException ? $error->getMessage() : class_basename($error)));
    }
}
