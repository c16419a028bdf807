<?php

declare(strict_types=1);

namespace Scheduler\Integration;

use InvalidArgumentException;

final class Option
{
    /**
     * A count or a number of seconds, which is text if it comes from the environment.
     *
     * @param array<mixed> $options
     */
    public static function number(array $options, string $name, int $default): int
    {
        $given = $options[$name] ?? $default;
        $number = filter_var($given, FILTER_VALIDATE_INT);
        return $number !== false && $number >= 0 ? $number : throw new InvalidArgumentException(
            "Option \"$name\" must be a whole number of at least 0, " . (string) json_encode($given) . ' given'
        );
    }
}
