<?php

declare(strict_types=1);

namespace Torture;

/** Cuts the power to a scheduler: ends its processes, and takes from its files what was never flushed. */
final class Power
{
    /** @var list<Disk> */
    private array $disks;

    public function __construct()
    {
        runtime_pid();
        $this->halt();
        $this->restore();
    }

    public function cut(): void
    {
        $this->halt();
        Disk::replay(Faults::trace(false), $this->disks);
        foreach (Disk::FILES as $index => $name) {
            file_put_contents(scheduler_folder() . "/$name", $this->disks[$index]->afterPowerCut());
        }
        $this->restore();
    }

    private function halt(): void
    {
        Faults::power(false);
        Victims::killAll();
    }

    private function restore(): void
    {
        $luck = pick([0.0, 0.0, 0.1, 0.5]);
        $read = static fn (string $name) => new Disk(file_get_contents(scheduler_folder() . "/$name"), $luck);
        $this->disks = array_map($read, Disk::FILES);
        file_put_contents(Faults::trace(false), '');
        Faults::trace(true);
        Faults::power(true);
    }
}
