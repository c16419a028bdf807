<?php

// For the type checker: the functions that exist only inside a worker.

namespace Scheduler\Internal;

use Throwable;

function worker_bootstrap(): ?string
{
}

function worker_ready(): void
{
}

/** @return null|array{string|array{string, string}, array<mixed>} a job's callable and arguments */
function worker_next(): ?array
{
}

function worker_finish(?string $result, ?Throwable $error, bool $last): void
{
}

function worker_fail(Throwable $error): void
{
}
