<?php

// A database that is cut short or partly overwritten: each answer is right, or a refusal that names the file.

declare(strict_types=1);

use Scheduler\Http;
use Torture\Victims;

require __DIR__ . '/../support/prelude.php';

$ids = array_map(static fn (int $number) => "timer-$number", range(1, 500));
schedule_batch(static fn () => array_map(
    static fn (string $id) => schedule_in('1 day', new Http(nowhere(), body: str_pad($id, pick([9, 9, 5000]))), $id),
    $ids,
));
schedule_shutdown();
$file = scheduler_folder() . '/timers.db';
$good = ['timers.db' => file_get_contents($file), 'journal' => file_get_contents(scheduler_folder() . '/journal')];
$pages = intdiv(strlen($good['timers.db']), 4096);

$verdicts = ['refused' => 0, 'unaffected' => 0];
while (array_sum($verdicts) < amount(short: 60, full: 600)) {
    // The first pages hold the schema, and the root of each table.
    $page = mt_rand(0, pick([24, $pages - 1]));
    [$harm, $content] = pick([
        ["a cut in page $page", substr($good['timers.db'], 0, 4096 * $page + pick([0, mt_rand(0, 4095)]))],
        ["zeros on page $page", substr_replace($good['timers.db'], str_repeat("\0", 4096), 4096 * $page, 4096)],
        ["noise on page $page", substr_replace($good['timers.db'], noise(4096), 4096 * $page, 4096)],
    ]);
    foreach (['timers.db' => $content] + $good as $name => $bytes) {
        file_put_contents(scheduler_folder() . "/$name", $bytes);
    }
    $message = refusal(static function () use ($ids, $harm): void {
        $listed = iterator_to_array(schedule_list(), false);
        expect(array_column($listed, 'id') === $ids, "after $harm, no timer is left out in silence");
        foreach ($listed as $timer) {
            $body = $timer->action->body;
            expect(rtrim($body) === $timer->id, "after $harm, no timer is changed in silence");
        }
        expect(schedule_cancel(pick($ids)), "after $harm, a timer is found by its id");
    });
    expect(str_contains($message ?? "$file is damaged", "$file is damaged"), "$harm is called damage: $message");
    $verdicts[$message === null ? 'unaffected' : 'refused']++;

    Victims::killAll();
    clearstatcache();
    expect($message === null || filesize($file) >= strlen($content), "after $harm, the file is not made anew");
    array_map(static fn (string $end) => remove("$file$end"), ['-wal', '-shm']);
}
expect(!preg_match('/panicked|ended with/', file_get_contents(scheduler_folder() . '/log')), 'nothing crashed');
echo array_sum($verdicts), ' damaged databases ', json_encode($verdicts), "\n";
