<?php

declare(strict_types=1);

namespace WelcomeMail;

use Scheduler\PermanentFailure;
use Scheduler\RetryLater;

/** Files in data/ stand in for a table of users and for a mail server. */
final class Mailer
{
    private const DATA = __DIR__ . '/data';

    public static function saveUser(int $id, string $address, bool $confirmed): void
    {
        is_dir(self::DATA) || mkdir(self::DATA);
        file_put_contents(self::DATA . '/user.new', json_encode(['address' => $address, 'confirmed' => $confirmed]));
        rename(self::DATA . '/user.new', self::DATA . "/user-$id.json");
    }

    /** The job. What it returns or throws goes into history. */
    public static function welcome(int $id): string
    {
        if (!is_file(self::DATA . "/user-$id.json")) {
            throw new PermanentFailure("User $id has deleted the account");
        }
        /** @var array{address: string, confirmed: bool} $user */
        $user = json_decode((string) file_get_contents(self::DATA . "/user-$id.json"), true);
        if (!$user['confirmed']) {
            throw new RetryLater('1 second');
        }
        file_put_contents(self::DATA . '/outbox', "To: {$user['address']}\n\nWelcome!\n\n", FILE_APPEND);
        return "sent to {$user['address']}";
    }

    public static function deleteUser(int $id): void
    {
        unlink(self::DATA . "/user-$id.json");
    }
}
