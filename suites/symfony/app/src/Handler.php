<?php

declare(strict_types=1);

namespace App;

/** Runs the code that a test puts in a message. */
final class Handler
{
    private int $sinceReset = 0;
    private int $inProcess = 0;

    public function __construct(private readonly string $greeting)
    {
    }

    public function __invoke(Message|HastyMessage $message): void
    {
        $this->sinceReset++;
        $this->inProcess++;
        eval("use Symfony\Component\Messenger\Exception; $message->code");
    }

    public function reset(): void
    {
        $this->sinceReset = 0;
    }

    private function note(string|int|float $text): void
    {
        file_put_contents(dirname(__DIR__, 3) . '/notes', "$text\n", FILE_APPEND);
    }
}
