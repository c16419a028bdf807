<?php

declare(strict_types=1);

namespace App;

final class Message
{
    public function __construct(public readonly string $code)
    {
    }
}
