<?php

declare(strict_types=1);

/** @return list<int> when the sites' timers are due */
function due_times(): array
{
    $timers = iterator_to_array(schedule_list('wordpress'), false);
    return array_map(static fn (Scheduler\Timer $timer) => (int) $timer->nextAt?->getTimestamp(), $timers);
}

function wait_until_no_timer(): void
{
    wait_for(static fn () => timer_ids('wordpress') === [], 'the timers to go');
}
