<?php

declare(strict_types=1);

namespace App;

final class HastyMessage
{
    public function __construct(public readonly string $code)
    {
    }
}
