--TEST--
The stub says what Reflection says
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

function described(string $option, string ...$files): array
{
    $code = 'foreach (array_slice($argv, 1) as $file) { require $file; } describe_api();';
    $process = new Support\Process([PHP_BINARY, $option, '-r', $code, __DIR__ . '/describe.inc', ...$files]);
    $process->wait();
    return explode("\n", $process->output());
}

$real = described('-ddisplay_errors=1');
$stub = described('-n', __DIR__ . '/../../stubs/scheduler.stub.php');

show('only in the extension', array_values(array_diff($real, $stub)));
show('only in the stub', array_values(array_diff($stub, $real)));
echo implode("\n", preg_grep('/^schedule_get/', $stub)), "\n";
?>
--EXPECT--
only in the extension: []
only in the stub: []
schedule_get(string $id): ?Scheduler\Timer
