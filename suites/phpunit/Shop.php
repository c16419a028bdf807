<?php

declare(strict_types=1);

namespace Example;

use Scheduler\Call;
use Scheduler\Retry;

/** Application code that knows nothing of the fake. */
final class Shop
{
    public function order(int $order): void
    {
        $remind = new Call('Example\Mail::remind', [$order]);
        schedule_in('2 hours', $remind, id: "remind-$order", retry: new Retry(attempts: 3, delay: '10 minutes'));
    }

    public function pay(int $order): void
    {
        schedule_cancel("remind-$order");
    }

    public function open(): void
    {
        schedule_every('1 hour', 'https://shop.example/stock.php');
    }
}
