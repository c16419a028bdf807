--TEST--
The buttons work in a browser without scripts
--FILE--
<?php

require __DIR__ . '/../../php-tests/support/harness.inc';
require __DIR__ . '/Browser.inc';

$id = "a+b\n\xff";
schedule_in('1 hour', 'http://127.0.0.1:1/', id: $id);
$browser = new Support\Browser(scripts: false);
$browser->open((new Support\Site())->page('/admin.php', 'schedule_dashboard(fn () => true);'));
$browser->click('#next .name');
$browser->click('[value=pause]');
$browser->waitForText('#why', 'It is paused');
show('state', schedule_get($id)->state);
show('shown', $browser->texts('h1, #notice'));
show('redirected', str_ends_with($browser->evaluate('location.search'), 's_notice=pause'));
?>
--EXPECT--
state: "paused"
shown: ["a+b\\n\\xff","The timer is paused."]
redirected: true
