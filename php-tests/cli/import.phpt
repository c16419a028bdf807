--TEST--
import refuses what the functions refuse, and then imports nothing
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/cli.inc';

function timer(array $fields = []): string
{
    $usual = ['id' => 'a', 'at' => '2040-01-01T00:00:00Z', 'action' => ['http' => ['url' => closed_url()]]];
    return json_encode(['timer' => array_filter($fields + $usual, fn ($value) => $value !== null)]);
}

function import(array $lines, array $ini = []): void
{
    ['code' => $code, 'out' => $out, 'err' => $err] = cli_result(['import'], implode("\n", $lines), $ini);
    echo "$code $out", str_replace([' of standard input', '. Nothing was imported'], '', $err);
}

[$begin, $end] = ['{"export":{"version":1}}', '{"end":{}}'];
$repeat = fn (array $repeat) => timer(['at' => null, 'repeat' => $repeat]);
$action = fn (string $kind, array $fields) => timer(['action' => [$kind => $fields]]);
$bad = [
    timer(['id' => str_repeat('x', 256)]),
    timer(['at' => '2040-01-01 09:00']),
    timer(['at' => null]),
    timer(['colour' => 'red']),
    timer(['retry' => ['attempts' => 3, 'delay' => '1s', 'factor' => 0.5, 'maxDelay' => '1h']]),
    timer(['progress' => ['createdAt' => '2020-01-01T00:00:00Z']]),
    $repeat(['every' => '0s']),
    $repeat(['cron' => '0 0 30 2 *']),
    $repeat(['cron' => '@daily', 'timezone' => 'Mars/Olympus']),
    $action('http', ['url' => 'file:///etc/hostname']),
    $action('http', ['url' => closed_url(), 'headers' => ["A: b\r\nC: d"]]),
    $action('http', ['url' => closed_url(), 'body' => str_repeat('x', 1 << 20)]),
    $action('http', ['url' => closed_url(), 'json' => str_repeat('[', 65) . str_repeat(']', 65)]),
    $action('webhook', ['url' => closed_url(), 'json' => '1', 'secret' => 'a2V5']),
    $action('call', ['callable' => 'not a name']),
    $action('command', ['argv' => []]),
    '{"group":{"name":"g","concurrency":0}}',
    substr(timer(), 0, 40),
    'id,at,url',
    timer() . "\r" . timer(),
    str_repeat(' ', 9 << 20),
];
foreach ($bad as $line) {
    import([$begin, $line, $end]);
}
import([$begin, $action('command', ['argv' => ['true']]), $end], ['scheduler.allow_exec' => 0]);
import([]);
import([timer(), $end]);
import(['{"export":{"version":2}}']);
import([$begin, timer(), '{"group":{"name":"g"}}', $end]);

$many = [$begin, '{"group":{"name":"g","paused":true}}', ...array_map(fn ($n) => timer(['id' => "t$n"]), range(1, 1000))];
import($many);
show_result(cli_result(['import'], implode("\n", [...$many, timer(['id' => '']), $end])));
show('stored', [timer_ids(), schedule_group('g')->isPaused()]);
import([...$many, $repeat(['every' => '5 minutes']), $end]);
show('stored', [count(timer_ids()), schedule_group('g')->isPaused(), schedule_get('a')->interval]);
?>
--EXPECT--
2 error: Line 2: id must be at most 255 bytes long, 256 given
2 error: Line 2: "2040-01-01 09:00" must be a time with its offset, such as 2030-01-31T09:00:00Z at column 33
2 error: Line 2: a timer must have either at or repeat
2 error: Line 2: unknown field `colour`, expected one of `id`, `group`, `at`, `repeat`, `action`, `retry`, `timeout`, `lock`, `progress` at column 18
2 error: Line 2: factor must be a finite number that is at least 1
2 error: Line 2: progress does not fit the timer: a one-off timer has failed or owes one attempt, and a recurring one has a next occurrence or owes attempts
2 error: Line 2: every must be greater than 0
2 error: Line 2: cron never matches: none of its months has such a day
2 error: Line 2: timezone must be a time zone such as "Europe/Paris", "Mars/Olympus" given
2 error: Line 2: url must be a URL that starts with http:// or https://
2 error: Line 2: headers must not have line breaks or other control characters in the header A
2 error: Line 2: body must not make the action larger than 1 MiB
2 error: Line 2: json must not be nested deeper than 64
2 error: Line 2: url must be a public address, 127.0.0.1 given
2 error: Line 2: callable must name a function, a method or an invokable class, "not a name" given
2 error: Line 2: argv must start with a program
2 error: Line 2: concurrency must be greater than 0
2 error: Line 2: it is cut short; each record must be whole, on one line
2 error: Line 2: it is not a JSON object, as each line from `php-scheduler export` is
2 error: Line 2: it has a carriage return inside; save the file with LF or CRLF line ends
2 error: Line 2: it is longer than 8 MiB
2 error: Line 2: Scheduler\Call and Scheduler\Command are not allowed because scheduler.allow_exec is off; use a URL, or set scheduler.allow_exec=1
2 error: The input is empty
2 error: Line 1: an export must begin with {"export":{"version":1}}
2 error: Line 1: the export has version 2, and this release reads version 1
2 error: Line 3: groups must come before timers, which they may hold back
2 error: Line 1002: the export is cut short here, since its last line, {"end":{}}, is missing
2> error: Line 1003 of standard input: id must not be empty. Nothing was imported
exit 2
stored: [[],false]
0 Imported 1,001 timers and the settings of 1 group
stored: [1001,true,300]
