--TEST--
A stranger gets 403, and a fatal error fails a verified request whatever PHP answers
--FILE--
<?php

use Scheduler\Retry;

require __DIR__ . '/../support/harness.inc';

$site = new Support\Site(ini: ['display_errors' => 1]);
$pages = [
    'fine' => 'schedule_current(); trigger_error("only a warning", E_USER_WARNING);',
    'thrown' => 'schedule_current(); throw new LogicException("broken");',
    'after-output' => 'schedule_current(); echo "sent"; while (@ob_end_flush()); flush(); no_such_function();',
    'memory' => 'schedule_current(); ini_set("memory_limit", "8M"); str_repeat("a", 1 << 26);',
];
foreach ($pages as $id => $code) {
    schedule_in(0, $site->page("/$id.php", $code), $id, retry: new Retry(1));
    [$run] = wait_for_runs($id);
    show($id, [$run->outcome, $run->status, (bool) preg_match('/broken|no_such_function|memory size/', (string) $run->error)]);
}
show('stranger', Support\Response::fetch($site->url('/fine.php'))->status);
$caught = $site->page('/caught.php', 'try { schedule_current(); } catch (Scheduler\VerificationException) { echo "hello"; }');
show('caught', Support\Response::fetch($caught)->status);

$site->page('/php.php', 'echo Scheduler\Command::php("/a.php")->argv[0];');
show('FPM finds its CLI', $site->get('/php.php') === PHP_BINARY);
?>
--EXPECT--
fine: ["succeeded",200,false]
thrown: ["failed",500,true]
after-output: ["failed",200,true]
memory: ["failed",500,true]
stranger: 403
caught: 200
FPM finds its CLI: true
