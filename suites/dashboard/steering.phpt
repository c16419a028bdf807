--TEST--
In a browser, the buttons steer timers and the page follows without reloading
--FILE--
<?php

require __DIR__ . '/../../php-tests/support/harness.inc';
require __DIR__ . '/Browser.inc';

$receiver = new Support\Receiver();
$receiver->hang('/job');
$receiver->answer('/broken', [404, 200]);
schedule_every('1 hour', $receiver->url('/job'), id: 'job', group: 'shop');
schedule_in(0, $receiver->url('/broken'), id: 'broken');
wait_for_runs('broken');
$browser = new Support\Browser();
$browser->open((new Support\Site())->page('/admin.php', 'schedule_dashboard(fn () => true);'));

$browser->click('#group-shop [role=switch]');
$browser->waitForText('#group-shop [aria-checked=false]', 'Paused');
show('off', [schedule_group('shop')->isPaused(), ...$browser->texts('#notice')]);
$browser->click('#group-shop [role=switch]');
$browser->waitForText('#group-shop [aria-checked=true]', 'On');

$browser->click('#failed');
$browser->waitForText('#timer-broken', 'Failed');
$browser->click('[value=retry]');
$browser->waitForText('.empty', 'No timer matches');
show('retried', wait_for_runs('broken', 2)[1]->outcome);

$browser->click('.choices a');
$browser->click('#timer-job .name');
$browser->evaluate('window.isSamePage = true');
foreach (['pause' => 'It is paused', 'resume' => 'It waits for its time', 'run' => 'running for'] as $button => $text) {
    $browser->click("[value=$button]");
    $browser->waitForText('#why', $text);
}
$browser->click('[value=stop]');
show('asked', $browser->answer(true));
$browser->waitForText('#attempts', 'Stopped');
$browser->click('[value=cancel]');
show('asked', $browser->answer(false));
$browser->click('[value=pause]');
$browser->waitForText('#why', 'It is paused');
$browser->click('[value=cancel]');
$browser->answer(true);
$browser->waitForText('#why', 'was cancelled');
show('timers', timer_ids());
show('same page', $browser->evaluate('window.isSamePage'));
show('complaints', $browser->complaints());
?>
--EXPECT--
off: [true,"The group is paused."]
retried: "succeeded"
asked: "Stop the run of \"job\"?"
asked: "Cancel timer \"job\" for good?"
timers: []
same page: true
complaints: []
