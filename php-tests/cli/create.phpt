--TEST--
at, in, every, cron and preview read their arguments as the functions do
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/cli.inc';

$receiver = new Support\Receiver();
cli('in', '10ms', $receiver->url('/post'), '-X', 'put', '-H', 'X-Shop: 7', '--data-json', '{"a": 1.0}');
$request = $receiver->first('/post');
show('request', [$request->method, $request->headers['x-shop'], $request->headers['content-type'], $request->body]);

write_php('app.php', 'function greet($name, $mark) { return "$name$mark"; }');
cli('in', '0', '--id', 'call', '--call', 'greet', '--arguments', '{"mark": "!", "name": "Ann"}', '--bootstrap', 'app.php');
show('call', wait_for_runs('call')[0]->result);
cli('in', '0', '--id', 'program', '--env', 'A=b=c', '--', 'sh', '-c', 'echo "$A" "$0" *.php', '--id');
show('program', wait_for_runs('program')[0]->result);

$paris = ['date.timezone' => 'Europe/Paris'];
show_result(cli_result(['at', '1 July 2040 9:00', closed_url(), '--id', 'a', '--lock', 'l', '-g', 'g'], ini: $paris));
cli('in', '1h', closed_url(), '--id', 'a', '--no-replace');
$timer = schedule_get('a');
show('at', [gmdate('c', $timer->nextAt->getTimestamp()), $timer->lock, $timer->group]);

$id = schedule_every(3600, closed_url(), retry: new Scheduler\Retry(null, '2h'), timeout: 5, jitter: 1, times: 3);
$next = schedule_get($id)->nextAt;
$again = cli('every', '1 hour', closed_url(), '--attempts', 'unlimited', '--retry-delay', '2h', '--timeout', '5', '--jitter', '1s', '--times', '3');
show('the same declaration as in PHP', [$again === "$id\n", schedule_get($id)->nextAt == $next]);

cli('cron', '0 9 * * mon', closed_url(), '--id', 'c', '--timezone', 'Asia/Tokyo', '--start', '2040-01-01', '--missed', 'SKIP');
show('cron', [schedule_get('c')->timezone, gmdate('c', schedule_get('c')->nextAt->getTimestamp())]);
show_result(cli_result(['preview', '30 2 * * *', '-n', '2', '--after', '2027-03-27 12:00', '--json'], ini: $paris));
show_cli('preview', '@monthly', '-n', '1', '--after', '2040-01-15', '--timezone', '-05:00');

foreach ([['at', '03/04/2040'], ['at', '60'], ['in', 'soon'], ['every', '1 month'], ['cron', '0 22-2 * * *']] as $when) {
    show_cli(...[...$when, closed_url()]);
}
show_cli('in', '1', 'ftp://example');
show_cli('in', '1', closed_url(), '--attempts', '0');
show_cli('in', '1', closed_url(), '--data-json', '{a}');
show_cli('every', '1h', closed_url(), '--until', 'yesterday');
show_cli('every', '1h', '--', 'true');
show_result(cli_result(['in', '1', '--', 'true'], ini: ['disable_functions' => 'proc_open']));
show('stored', count(timer_ids()));
?>
--EXPECTF--
request: ["PUT","7","application/json","{\"a\": 1.0}"]
call: "\"Ann!\""
program: "b=c --id app.php\n"
a
at: ["2040-07-01T07:00:00+00:00","l","g"]
the same declaration as in PHP: [true,true]
cron: ["Asia/Tokyo","2040-01-02T00:00:00+00:00"]
[
"2027-03-28T03:00:00+02:00",
"2027-03-29T02:30:00+02:00"
]
TIME                         FROM NOW
Wed 2040-02-01 00:00:00 -05  in %s
2> error: The time must not be ambiguous, "03/04/2040" given; write the date as year-month-day
exit 2
2> error: The time must be a Unix time, 60 given, which looks like a delay; use `php-scheduler in`
exit 2
2> error: The delay must be a duration such as 30, "250ms", "5 minutes", "1h30m" or "PT5M", "soon" given
exit 2
2> error: The interval must not count months or years, whose length varies; use `php-scheduler cron`
exit 2
2> error: The expression has an invalid hour "22-2": a range cannot wrap around; write 22-23,0-2
exit 2
2> error: url must be a URL that starts with http:// or https://
exit 2
2> error: The retry's attempts must be greater than 0
exit 2
2> error: json must be valid JSON: key must be a string at line 1 column 2
exit 2
2> error: It would never run, since --until or the year 9999 comes before its first time
exit 2
2> error: A recurring program needs an --id, since a deploy changes its paths
exit 2
2> error: Scheduler\Call and Scheduler\Command are not allowed because proc_open() is disabled; use a URL, or set scheduler.allow_exec=1
exit 2
stored: 3
