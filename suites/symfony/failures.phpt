--TEST--
Symfony: Messenger's retry strategy and failure transport
--FILE--
<?php

require __DIR__ . '/setup.inc';

$app = new Support\SymfonyApp();
$mended = scratch('mended');
$failed = fn () => timer_ids("$app->path:failed");

$id = $app->dispatch("\$this->note('try'); is_file('$mended') || throw new LogicException('no luck');");
$app->showNotes('two retries');
show('history', str_contains(wait_for_runs($id)[0]->error, 'no luck'));
[$kept] = $failed();
show('listed', (bool) preg_match("/$kept.*App.Message.*no luck/", $app->console('messenger:failed:show')));
touch($mended);
$app->console('messenger:failed:retry', '--force', $kept);
$app->showNotes('messenger:failed:retry', 'failed');

$app->dispatch('$this->note("try"); is_file(__DIR__ . "/../once") || touch(__DIR__ . "/../once")
    && throw new Exception\UnrecoverableMessageHandlingException();');
wait_for($failed);
$app->console('messenger:consume', 'failed', '--limit=1');
$app->showNotes('messenger:consume failed', 'failed');

$app->dispatch('$this->note("try"); throw new Exception\UnrecoverableMessageHandlingException();');
$app->showNotes('unrecoverable');
show('kept', count($failed()));
$app->console('messenger:failed:retry', '--force', ...$failed());
show('kept after failing again', count($failed()));

$app->dispatch('throw new Exception\UnrecoverableMessageHandlingException();');
wait_for($failed);
$app->console('messenger:failed:remove', '--force', ...$failed());
$app->showNotes('removed', 'failed');

$id = $app->dispatch('throw new LogicException();', class: 'HastyMessage');
wait_for_runs($id);
$seconds = fn ($timer) => 50 * (int) round((seconds($timer->nextAt) - time()) / 50);
show("the strategy's delay", array_map($seconds, iterator_to_array(schedule_list("$app->path:hasty"))));

$app->dispatch('$this->note($attempt = schedule_current()->attempt); $attempt > 1 || posix_kill(getmypid(), SIGKILL);');
$app->showNotes('crash');
?>
--EXPECT--
two retries: ["try","try","try"]
history: true
listed: true
messenger:failed:retry: ["try"]
messenger:consume failed: ["try","try"]
unrecoverable: ["try"]
kept: 1
kept after failing again: 0
removed: ["try"]
the strategy's delay: [100]
crash: ["1","2"]
