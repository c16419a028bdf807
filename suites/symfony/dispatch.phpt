--TEST--
Symfony: messages are handled after their delay, with no consumer
--FILE--
<?php

require __DIR__ . '/setup.inc';

$app = new Support\SymfonyApp();

$app->dispatch('$this->note(bin2hex("' . "\xff\0'" . '"));', -5);
$app->showNotes('binary, at once');

$before = microtime(true);
$id = $app->dispatch('$this->note(microtime(true));', 1500);
show('waited', $app->notes(1)[0] >= $before + 1.5);
show('history', wait_for_runs($id)[0]->outcome);

$id = $app->dispatch('', 3_600_000);
show('minutes', (int) round((seconds(schedule_get($id)->nextAt) - time()) / 60));

show('timeout', wait_for_runs($app->dispatch('sleep(600);', class: 'HastyMessage'))[0]->outcome);

show('too large', $app->web('try {
    $bus->dispatch(new Message(str_repeat("x", 2 << 20)));
} catch (\Exception $error) {
    return $error::class;
}'));
foreach (['?timeout=soon', '?queue=a', '?path=here'] as $query) {
    echo $app->web('try {
        $serializer = new \Symfony\Component\Messenger\Transport\Serialization\PhpSerializer();
        $kernel->getContainer()->get("factory")->createTransport("scheduler://default' . $query . '", [], $serializer);
    } catch (\Exception $error) {
        return $error->getMessage();
    }'), "\n";
}

schedule_group("$app->path:async")->pause();
$app->dispatch('');
$app->console('messenger:consume', 'async', '--time-limit=1');
show('left by a consumer', count(timer_ids("$app->path:async")));
?>
--EXPECT--
binary, at once: ["ff0027"]
waited: true
history: "succeeded"
minutes: 60
timeout: "timed_out"
too large: "Symfony\\Component\\Messenger\\Exception\\TransportException"
Option "timeout" must be a whole number of at least 0, "soon" given
Unknown option "queue"; there are "path" and "timeout"
Option "path" must be the absolute path of the folder that holds vendor/, 'here' given
left by a consumer: 2
