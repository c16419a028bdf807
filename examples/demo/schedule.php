<?php

// The part that your application would do.

declare(strict_types=1);

ini_set('scheduler.app', 'demo');
$site = $argv[1];

schedule_at('+2 seconds', "$site/remind?order=42");
schedule_every('500ms', "$site/refresh-ranking", times: 5);

// The same id re-arms a timer, so only the second of these fires.
schedule_in('1 minute', "$site/turn-timeout?move=1", id: 'turn:7');
schedule_in('1.25 seconds', "$site/turn-timeout?move=2", id: 'turn:7');

printf("Process %d scheduled %d timers.\n", getmypid(), iterator_count(schedule_list()));
