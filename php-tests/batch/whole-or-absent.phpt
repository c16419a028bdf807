--TEST--
A batch is whole, or absent after an exception, exit, a fatal error or kill -9
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

schedule_in(3600, 'http://127.0.0.1/', 'old');
$endings = [
    'exception' => 'throw new Exception();',
    'exit' => 'exit;',
    'fatal' => 'ini_set("memory_limit", "8M"); str_repeat("a", 1 << 26);',
    'kill' => 'posix_kill(getmypid(), 9);',
    'return' => '',
];
foreach ($endings as $name => $ending) {
    run_php("
        register_shutdown_function(fn () => schedule_in(3600, 'http://127.0.0.1/', 'after-$name'));
        schedule_batch(function () {
            schedule_cancel('old');
            for (\$i = 0; \$i < 3000; \$i++) schedule_in(3600, 'http://127.0.0.1/', group: 'batch');
            $ending
        });");
    show($name, [
        'stored' => schedule_group('batch')->stats()['waiting'],
        'cancelled' => schedule_get('old') === null,
        'shutdown function stored' => schedule_get("after-$name") !== null,
    ]);
}
?>
--EXPECT--
exception: {"stored":0,"cancelled":false,"shutdown function stored":true}
exit: {"stored":0,"cancelled":false,"shutdown function stored":true}
fatal: {"stored":0,"cancelled":false,"shutdown function stored":true}
kill: {"stored":0,"cancelled":false,"shutdown function stored":false}
return: {"stored":3000,"cancelled":true,"shutdown function stored":true}
