<?php

declare(strict_types=1);

/**
 * The start of a command line. The script is a copy, which other users can read too.
 *
 * @param array<string, string|int> $ini
 * @return list<string>
 */
function cli_program(array $ini = []): array
{
    $script = scratch('php-scheduler');
    is_file($script) || copy(__DIR__ . '/../../bin/php-scheduler', $script);
    return [PHP_BINARY, ...ini_arguments($ini), $script];
}

/**
 * @param list<string> $arguments
 * @param array<string, string|int> $ini
 * @param array<string, string> $env added to this process's
 * @return array{code: int, out: string, err: string}
 */
function cli_result(array $arguments, string $input = '', array $ini = [], array $env = []): array
{
    [$out, $err] = [scratch('stdout'), scratch('stderr')];
    $streams = [['file', write_file('stdin', $input), 'r'], ['file', $out, 'w'], ['file', $err, 'w']];
    $code = proc_close(proc_open([...cli_program($ini), ...$arguments], $streams, $pipes, scratch(), $env + getenv()));
    return ['code' => $code, 'out' => file_get_contents($out), 'err' => file_get_contents($err)];
}

/** The output of a command that must succeed. */
function cli(string ...$arguments): string
{
    ['code' => $code, 'out' => $out, 'err' => $err] = cli_result($arguments);
    return $code === 0 ? $out : throw new RuntimeException("$arguments[0] ended with $code: $out$err");
}

function cli_json(string ...$arguments): mixed
{
    return json_decode(cli(...[...$arguments, '--json']), true, flags: JSON_THROW_ON_ERROR);
}

/** @param array{code: int, out: string, err: string} $result */
function show_result(array $result): void
{
    echo str_replace(scratch(), '~', $result['out'] . preg_replace('/^(?=.)/m', '2> ', $result['err']));
    echo $result['code'] === 0 ? '' : "exit {$result['code']}\n";
}

/** Prints both streams, and an exit code other than 0. */
function show_cli(string ...$arguments): void
{
    show_result(cli_result($arguments));
}

/**
 * What a terminal receives from a command.
 *
 * @param list<string> $arguments
 * @param array<string, string> $env
 */
function on_terminal(array $arguments, int $columns = 200, array $env = []): string
{
    $words = array_map(escapeshellarg(...), [...cli_program(), ...$arguments]);
    $line = "stty cols $columns rows 50; " . implode(' ', $words);
    $env += ['TERM' => 'xterm', 'SHELL' => '/bin/sh'];
    $unset = isset($env['NO_COLOR']) ? [] : ['-u', 'NO_COLOR'];
    $terminal = new Support\Process(['env', ...$unset, 'script', '-qec', $line, '/dev/null'], $env);
    $terminal->wait();
    return str_replace("\r\n", "\n", $terminal->output());
}

/** An address that refuses connections. */
function closed_url(string $uri = '/'): string
{
    static $port = null;
    $port ??= free_port();
    return "http://127.0.0.1:$port$uri";
}

/** For a --SKIPIF-- section. */
function skip_without_namespaces(): void
{
    exec('unshare --pid --fork --mount-proc true 2>&1', $output, $code);
    $code === 0 || exit('skip needs root, and namespaces of its own');
}

/**
 * Those of doctor's findings that match a pattern, one a line.
 *
 * @param list<string> $options
 * @param array<string, string|int> $ini
 * @param array<string, string> $env
 * @return array<int, string>
 */
function findings(string $pattern, array $options = [], array $ini = [], array $env = []): array
{
    $all = json_decode(cli_result(['doctor', '--json', ...$options], ini: $ini, env: $env)['out'], true);
    $lines = array_map(fn ($one) => rtrim("$one[check] $one[level]: $one[text] | $one[fix]", ' |') . "\n", $all);
    return str_replace(scratch(), '~', preg_grep("/$pattern/", $lines));
}
