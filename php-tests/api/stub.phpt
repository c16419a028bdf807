--TEST--
The stub says what Reflection says
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

[$real, $stub] = array_map(static function (array $options): array {
    $process = new Support\Process([PHP_BINARY, ...$options, __DIR__ . '/describe.inc']);
    $process->wait();
    return explode("\n", $process->output());
}, [[], ['-n']]);

show('only in the extension', array_values(array_diff($real, $stub)));
show('only in the stub', array_values(array_diff($stub, $real)));
echo implode("\n", preg_grep('/^schedule_get/', $stub)), "\n";
?>
--EXPECT--
only in the extension: []
only in the stub: []
schedule_get(string $id): ?Scheduler\Timer
