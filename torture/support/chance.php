<?php

// Seeded choices.

declare(strict_types=1);

function chance(float $probability): bool
{
    return mt_rand() < $probability * mt_getrandmax();
}

/**
 * @template T
 * @param non-empty-list<T> $choices
 * @return T
 */
function pick(array $choices): mixed
{
    return $choices[mt_rand(0, count($choices) - 1)];
}

function noise(int $length): string
{
    for ($bytes = ''; strlen($bytes) < $length;) {
        $bytes .= chr(mt_rand(0, 255));
    }
    return $bytes;
}

function pause_up_to(int $milliseconds): void
{
    usleep(mt_rand(0, $milliseconds * 1000));
}
