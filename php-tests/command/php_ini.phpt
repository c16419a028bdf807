--TEST--
The extension is added only where the CLI's php.ini lacks it, and odd paths survive
--FILE--
<?php

use Scheduler\Call;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

$script = write_php('job.php', 'echo ini_get("precision"), " ", schedule_current()->timerId, " ", schedule_heartbeat();');
$module = getenv('SCHEDULER_MODULE');
foreach (['has it' => "extension=$module", 'lacks it' => ''] as $label => $line) {
    $ini = write_file("$label.ini", "precision=7\ndisplay_errors=1\ndisplay_startup_errors=1\n$line\n");
    $php = write_file("$label.sh", "#!/bin/sh\nPHP_INI_SCAN_DIR= exec " . PHP_BINARY . " -c '$ini' \"\$@\"\n");
    chmod($php, 0755);
    echo run_php(<<<PHP
        schedule_in(0, Scheduler\Command::php('$script'), id: '$label');
        while (!schedule_history('$label')) {
            usleep(10000);
        }
        echo schedule_history('$label')[0]->result, "\\n";
        PHP, ['scheduler.php_binary' => $php]);
}

$odd = write_php('a "b" ${c} \\\\d;\'e/boot.php', '');
show('odd path', json_decode(run_once(new Call('ini_get', ['scheduler.bootstrap'], $odd))->result) === $odd);
?>
--EXPECT--
7 has it 1
7 lacks it 1
odd path: true
