<?php

declare(strict_types=1);

namespace Bench;

/** QUICK=1 only shows that a row runs; its figures mean little. */
function is_quick(): bool
{
    return (bool) getenv('QUICK');
}

function rounds(): int
{
    return max(1, (int) (getenv('ROUNDS') ?: (is_quick() ? 1 : 5)));
}

/** PEERS=0 measures the scheduler alone. */
function with_peers(): bool
{
    return getenv('PEERS') !== '0';
}

/** The factor for every count and duration. */
function scale(): float
{
    return (float) (getenv('SCALE') ?: (is_quick() ? 0.02 : 1));
}

function scaled(int $count): int
{
    return max(1, (int) ($count * scale()));
}

function scaled_seconds(float $seconds): float
{
    return max(min($seconds, 0.2), $seconds * scale());
}
