--TEST--
A host that hangs holds only its own slots
--FILE--
<?php

use Support\Receiver;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

[$slow, $quick] = [new Receiver(), new Receiver()];
$slow->hang('/');
schedule_batch(function () use ($slow): void {
    for ($i = 0; $i < 100; $i++) {
        schedule_in(0, $slow->url());
    }
});
$slow->wait(16);
show_run('other host', run_once($quick->url()));
show('in flight', count($slow->requests()));
$slow->answer('/');
show('most at once', max(array_column($slow->wait(100), 'concurrent')));
?>
--EXPECT--
other host: succeeded 200
in flight: 16
most at once: 16
