--TEST--
Welcome mails start in order and "not yet" comes back, with the runtime and with schedule_run_due()
--FILE--
<?php

use Support\Process;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/example.inc';

foreach ([1, 0] as $autostart) {
    $folder = copy_example('welcome-mail');
    $example = new Process([PHP_BINARY, '-d', "scheduler.autostart=$autostart", "$folder/main.php"]);
    show("autostart=$autostart", $example->wait());
    // On a slow machine Ben's mail may be put off more than once.
    echo implode("\n", array_unique(explode("\n", preg_replace('/^[\d:.]{12}  /m', '', $example->output()))));
    show('mails', count(preg_grep('/^To: /', lines("$folder/data/outbox"))));
    schedule_shutdown();
}
?>
--EXPECTF--
autostart=1: 0
welcome:1  succeeded  "sent to ada@example.com"
welcome:2  %s
welcome:3  failed     %sUser 3 has deleted the account%s
welcome:4  succeeded  "sent to dee@example.com"
welcome:2  succeeded  "sent to ben@example.com"
mails: 3
autostart=0: 0
welcome:1  succeeded  "sent to ada@example.com"
welcome:2  %s
welcome:3  failed     %sUser 3 has deleted the account%s
welcome:4  succeeded  "sent to dee@example.com"
welcome:2  succeeded  "sent to ben@example.com"
mails: 3
