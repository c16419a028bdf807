--TEST--
A timer that fires or is re-armed during an export is in it
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/cli.inc';

$put = fn (int $n, float $at = 4e9) => schedule_at($at, closed_url('/' . str_repeat('x', 200)), "t$n");
schedule_batch(fn () => array_map($put, range(1, 3000)));
$receiver = new Support\Receiver();
schedule_every('20ms', $receiver->url(), 'ticking');

// The pipe fills, which holds the export in its first few hundred timers.
$export = proc_open([...cli_program(), 'export'], [1 => ['pipe', 'w']], $pipes);
$text = fgets($pipes[1]);
schedule_batch(fn () => array_map(fn ($n) => $put($n, 3e9), range(2, 3000, 2)));
$receiver->wait(count($receiver->requests()) + 2);
$text .= stream_get_contents($pipes[1]);
show('exit code', proc_close($export));
show('some are there twice', substr_count($text, '{"timer"') > 3001);

ini_set('scheduler.app', 'copy');
cli_result(['--app', 'copy', 'import'], $text);
show('order', timer_ids() === ['ticking', ...array_map(fn ($n) => "t$n", [...range(2, 3000, 2), ...range(1, 2999, 2)])]);

write_file('backup.jsonl', 'the last good one');
show_result(cli_result(['export', 'backup.jsonl'], ini: ['open_basedir' => scratch('php-scheduler')]));
show('kept', file_get_contents(scratch('backup.jsonl')));
show_cli('export', '/dev/full');
show('progress bar', preg_match('/Exporting.* of 3,00\d timers.*Exported 3,001 timers/s', on_terminal(['export', 'backup.jsonl'])));
?>
--EXPECT--
exit code: 0
some are there twice: true
order: true
2> error: Cannot write backup.jsonl: open_basedir does not allow it
exit 2
kept: "the last good one"
2> error: Cannot write the output: No space left on device (os error 28)
exit 3
progress bar: 1
