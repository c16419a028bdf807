--TEST--
The store that each release left after a crash opens, with all that it held, and goes on
--SKIPIF--
<?php

ini_get('scheduler.database') && exit('skip these are embedded stores');
?>
--INI--
scheduler.autostart=0
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/store.inc';

foreach (glob(__DIR__ . '/stores/*.tar.gz') as $archive) {
    echo basename($archive), "\n";
    unpack_store($archive);
    $found = contents();
    foreach (lines(str_replace('.tar.gz', '.jsonl', $archive)) as $line) {
        if (array_filter($found, fn (array $record) => has_all($record, json_decode($line, true))) === []) {
            echo "missing: $line\n";
        }
    }
    show('timers', count(timer_ids()));
    show('repeated', schedule_run_due());
    foreach (['settled:running', 'journal:running'] as $id) {
        show($id, [outcomes($id), count(array_unique(array_column(schedule_history($id), 'id')))]);
    }
    schedule_shutdown();

    unpack_store($archive);
    file_put_contents(scheduler_folder() . '/journal', str_repeat("\0", filesize(scheduler_folder() . '/journal')));
    show('without its journal', [schedule_get('settled:get')?->id, schedule_get('journal:get')?->id]);
    schedule_shutdown();
}
?>
--EXPECT--
0.1.0.tar.gz
timers: 36
repeated: 2
settled:running: [["interrupted","succeeded"],1]
journal:running: [["interrupted","succeeded"],1]
without its journal: ["settled:get",null]
