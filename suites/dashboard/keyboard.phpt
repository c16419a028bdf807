--TEST--
The keyboard is enough, and a refresh keeps focus and typing
--FILE--
<?php

require __DIR__ . '/../../php-tests/support/harness.inc';
require __DIR__ . '/Browser.inc';

use Support\Browser;

$add = fn (string $id, string $delay) => schedule_in($delay, 'http://127.0.0.1:1/', id: $id);
$add('mail:1', '2 hours');
$site = new Support\Site();
$browser = new Browser();
$browser->open($site->page('/admin.php', 'schedule_dashboard(fn () => true);') . '?page=jobs&s_view=timers');
$focus = fn () => $browser->evaluate('document.activeElement.ariaLabel');

$browser->press('/mai');
$add('other', '1 hour');
$browser->waitForText('tbody', 'other');
$browser->press('l' . Browser::ENTER);
wait_for(fn () => $browser->texts('.name') === ['mail:1']);
show('address', $browser->evaluate('location.search'));

wait_for(function () use ($browser, $focus): bool {
    $browser->press(Browser::TAB);
    return $focus() === 'Pause: mail:1';
});
$add('mail:0', '1 hour');
$browser->waitForText('tbody', 'mail:0');
$browser->press(Browser::ENTER);
$browser->waitForText('tbody', 'Paused');
show('paused', timer_ids(state: Scheduler\State::Paused));
show('focus', $focus());

$site->stop();
$browser->waitForText('#status', 'Out of date');
$site->start();
$browser->waitForText('#status', 'Running');
show('focus after an outage', $focus());
?>
--EXPECT--
address: "?page=jobs&s_view=timers&s_search=mail&s_group="
paused: ["mail:1"]
focus: "Resume: mail:1"
focus after an outage: "Resume: mail:1"
