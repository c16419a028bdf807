--TEST--
A fatal error in a verified request fails the run, even where PHP would answer 200
--FILE--
<?php

use Support\Site;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

$site = new Site(ini: ['display_errors' => 1]);
$pages = [
    'exception' => 'throw new LogicException("broken");',
    'memory' => 'ini_set("memory_limit", "4M"); str_repeat("x", 1 << 24);',
    'after output' => 'echo str_repeat("x", 20000); flush(); throw new LogicException("broken");',
    'user error' => '@trigger_error("broken", E_USER_ERROR);',
    'declined by a handler' => 'set_error_handler(fn () => false); echo str_repeat("x", 20000); flush(); trigger_error("broken", E_USER_ERROR);',
    'taken by a handler' => 'set_error_handler(fn () => true); trigger_error("broken", E_USER_ERROR);',
    'warning only' => 'echo $undefined;',
];
foreach ($pages as $label => $code) {
    show($label, run_once($site->page('/' . md5($label) . '.php', "schedule_current(); $code"))->outcome);
}
?>
--EXPECT--
exception: "failed"
memory: "failed"
after output: "failed"
user error: "failed"
declined by a handler: "failed"
taken by a handler: "succeeded"
warning only: "succeeded"
