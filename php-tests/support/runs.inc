<?php

declare(strict_types=1);

use Scheduler\Action;
use Scheduler\Retry;
use Scheduler\Run;

/** Runs an action now, with one attempt, and returns the finished run. */
function run_once(Action|string $action, string|int|null $timeout = null): Run
{
    return wait_for_runs(schedule_in(0, $action, retry: new Retry(1), timeout: $timeout))[0];
}

/** Prints a run's outcome, status, and error or else result, with this test's folder left out. */
function show_run(string $label, Run $run): void
{
    $detail = str_replace(scratch() . '/', '', $run->error ?? $run->result ?? '');
    echo rtrim("$label: {$run->outcome?->value} " . ($run->status ?? '-') . " $detail"), "\n";
}

/** For a runtime that is yet to start. */
function use_proxy(string $url): void
{
    // run-tests.php sets REQUEST_METHOD, and under CGI, HTTP_PROXY is a visitor's header and is ignored.
    array_map(putenv(...), ['REQUEST_METHOD', 'NO_PROXY', 'no_proxy', "HTTP_PROXY=$url"]);
}
