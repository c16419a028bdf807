<?php

declare(strict_types=1);

return [
    Symfony\Bundle\FrameworkBundle\FrameworkBundle::class => ['all' => true],
    Scheduler\Integration\Symfony\SchedulerBundle::class => ['all' => true],
];
