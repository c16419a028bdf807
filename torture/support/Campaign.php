<?php

declare(strict_types=1);

namespace Torture;

use Scheduler\Call;
use Scheduler\Command;
use Scheduler\State;
use Scheduler\Timer;
use Support\Process;
use Support\Receiver;
use Support\Site;

/** Callers at work and a receiver, for a trial to disturb. At the end, the checker judges what they recorded. */
final class Campaign
{
    /** @var list<Process> */
    public array $callers = [];
    public readonly ?Site $site;
    private readonly History $history;
    private readonly Receiver $receiver;
    /** @var list<Process> */
    private array $visitors = [];

    /**
     * @param int $pause the longest pause between a caller's calls, in milliseconds
     * @param array<string, string|int> $ini for the scripts
     */
    public function __construct(
        int $scripts = 8,
        int $fpmWorkers = 0,
        private readonly int $pause = 60,
        private readonly array $ini = [],
    ) {
        $this->history = new History(write_file('history', ''));
        $this->receiver = new Receiver();
        $this->receiver->answer('/slow', delay: 0.02);
        schedule_group('limited')->limit(8);
        while (count($this->callers) < $scripts) {
            $this->callers[] = $this->startCaller();
        }
        $this->site = $fpmWorkers === 0 ? null : new Site(['pm' => 'static', 'pm.max_children' => $fpmWorkers]);
        $page = $this->site?->page('/calls.php', $this->code('(int) $_GET["seed"]', false, '$step < 10'));
        while (count($this->visitors) < $fpmWorkers) {
            $seed = mt_rand();
            $this->visitors[] = start_php("for (\$seed = $seed; !file_exists('stop'); \$seed++) {
                @file_get_contents('$page?seed=' . \$seed) === false && usleep(50_000);
            }");
        }
        $this->awaitProgress();
    }

    public function startCaller(): Process
    {
        return start_php($this->code((string) mt_rand(), true, "!file_exists('stop')"), $this->ini);
    }

    /** Does something that may cut runs short: those of the `runtime` or of a `worker`, or by `power`. */
    public function fault(string $kind, callable $fault): void
    {
        $from = History::now();
        $fault();
        $this->history->add('fault', $from, History::now(), $kind);
    }

    /** Returns once further calls have had this answer: done, refused or unknown. */
    public function awaitProgress(string $answer = 'done', int $calls = 10): void
    {
        clearstatcache();
        $offset = filesize($this->history->path);
        $since = fn () => file_get_contents($this->history->path, offset: $offset);
        wait_for(static fn () => substr_count($since(), "[\"$answer\"") >= $calls, "calls to be $answer");
    }

    /** Ends the calls, and returns the whole history once everything that is due has run. */
    public function finish(): array
    {
        touch(scratch('stop'));
        foreach ([...$this->callers, ...$this->visitors] as $process) {
            expect($process->wait() === 0 && $process->output() === '', "callers end well: {$process->output()}");
        }
        expect(!str_contains($this->site?->log() ?? '', 'PHP Fatal'), 'no page fails');
        $stored = $this->drain();
        $events = $this->history->events();
        foreach ($this->receiver->requests() as $request) {
            $arrived = (int) round($request->at * 1e6);
            $events[] = ['ticket', $request->query('token'), $request->headers['scheduler-run'], $arrived];
        }
        $events = array_map(self::readTicket(...), $events);
        return [...$events, ...$stored, ...self::outcomes($events)];
    }

    /** Finishes, and fails the trial unless the checker is content. */
    public function check(string $faults): void
    {
        $events = $this->finish();
        $checker = new Checker($events);
        echo "$faults\n", json_encode($checker->tally), "\n";
        if ($checker->violations !== []) {
            $kept = 'target/torture-' . basename($_SERVER['argv'][0], '.php') . '.jsonl';
            file_put_contents($kept, implode("\n", array_map(json_encode(...), $events)));
            expect(false, "$kept has none of these:\n" . implode("\n", array_slice($checker->violations, 0, 20)));
        }
        expect($checker->tally['runs'] > 0, 'something ran');
        expect(!str_contains(file_get_contents(scheduler_folder() . '/log'), 'panicked'), 'nothing panicked');
    }

    private function code(string $seed, bool $lasts, string $condition): string
    {
        [$workload, $history] = [var_export(__DIR__ . '/workload.php', true), var_export($this->history->path, true)];
        return "require $workload;
            mt_srand($seed);
            \$caller = new Torture\Caller(new Torture\History($history), '{$this->receiver->url()}', (bool) '$lasts');
            for (\$step = 0; $condition; \$step++) {
                \$caller->step();
                pause_up_to($this->pause);
            }";
    }

    /** @return list<list<string>> the timers that are left, which are not due for hours */
    private function drain(): array
    {
        $isFar = static fn (Timer $timer) => $timer->state === State::Waiting
            && $timer->nextAt?->getTimestamp() > time() + 3600;
        wait_for(static function () use ($isFar): bool {
            // Interrupted three times in a row, and kept.
            array_map(schedule_trigger(...), timer_ids(state: State::Failed));
            foreach (schedule_list() as $timer) {
                if (!$isFar($timer)) {
                    return false;
                }
            }
            return schedule_stats()['running'] === 0;
        }, 'what is due to run', 180);
        $token = static fn (Timer $timer) => match (true) {
            $timer->action instanceof Call => $timer->action->arguments[1],
            $timer->action instanceof Command => $timer->action->argv[4],
            default => explode('token=', $timer->action->url)[1],
        };
        return array_map(static fn (Timer $timer) => ['stored', $token($timer)], [...schedule_list()]);
    }

    /**
     * Requests and commands get their run as a query string.
     *
     * @param list<mixed> $event
     * @return list<mixed>
     */
    private static function readTicket(array $event): array
    {
        if ($event[0] !== 'ticket') {
            return $event;
        }
        [, $token, $ticket, $arrived] = $event;
        parse_str($ticket, $run);
        return ['run', $token, $run['id'], (int) $run['attempt'], (int) $run['started'], $arrived];
    }

    /**
     * @param list<list<mixed>> $events
     * @return list<list<mixed>>
     */
    private static function outcomes(array $events): array
    {
        $ids = $arrivals = $outcomes = [];
        foreach ($events as $event) {
            $ids += $event[0] === 'call' ? array_map(static fn (array $timer) => $timer['id'], $event[2]) : [];
        }
        foreach ($events as $event) {
            if ($event[0] === 'run' && ($arrivals[$event[2]] = ($arrivals[$event[2]] ?? 0) + 1) === 2) {
                foreach (schedule_history($ids[$event[1]]) as $run) {
                    $outcomes[] = ['outcome', $run->id, $run->attempt, $run->outcome?->value, $run->error];
                }
            }
        }
        return $outcomes;
    }
}
