<?php

declare(strict_types=1);

namespace Example;

use PHPUnit\Framework\TestCase;
use RuntimeException;
use Scheduler\Fake;
use Scheduler\State;

final class ShopTest extends TestCase
{
    private Fake $scheduler;
    private Shop $shop;

    protected function setUp(): void
    {
        $this->scheduler = schedule_fake();
        $this->shop = new Shop();
    }

    protected function tearDown(): void
    {
        $this->scheduler->restore();
    }

    public function testAnUnpaidOrderGetsOneReminderAfterTwoHours(): void
    {
        $this->shop->order(42);

        $this->assertSame([], $this->scheduler->advance('119 minutes'));
        [$reminder] = $this->scheduler->advance('1 minute');
        $this->assertSame([42], $reminder->action->arguments);
        $this->assertSame([], $this->scheduler->advance('30 days'));
    }

    public function testAPaidOrderGetsNone(): void
    {
        $this->shop->order(42);
        $this->shop->pay(42);

        $this->assertSame([], $this->scheduler->advance('30 days'));
    }

    public function testAReminderIsTriedThreeTimes(): void
    {
        $this->shop->order(42);

        $fired = $this->scheduler->advance('1 day', static fn () => throw new RuntimeException('No mail server'));

        $this->assertCount(3, $fired);
        $this->assertSame(State::Failed, schedule_get('remind-42')?->state);
    }

    public function testStockIsCheckedHourlyWithNoProcessOrFile(): void
    {
        $this->shop->open();

        $this->assertCount(30 * 24, $this->scheduler->advance('30 days'));
        // A real scheduler begins by making this folder.
        $this->assertDirectoryDoesNotExist((string) ini_get('scheduler.dir'));
    }
}
