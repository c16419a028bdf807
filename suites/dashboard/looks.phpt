--TEST--
Users' text stays text, and every page fits a phone, in either theme
--FILE--
<?php

require __DIR__ . '/../../php-tests/support/harness.inc';
require __DIR__ . '/Browser.inc';

$markup = '"\'><em id=mark>x</em>&amp;</title></pre>';
$id = $markup . str_repeat('w', 200);
$receiver = new Support\Receiver();
$receiver->answer('/', 404, $markup . str_repeat('w', 900), ['Content-Type' => 'text/html']);
schedule_in(0, new Scheduler\Http($receiver->url(), json: $markup), id: $id, group: $id, lock: $id);
schedule_cron('0 9 1 7 *', $receiver->url(), id: "$id.", group: $id, timezone: 'America/Argentina/Buenos_Aires');
wait_for_runs($id);
$url = (new Support\Site())->page('/admin.php', 'schedule_dashboard(fn () => true);');
$browser = new Support\Browser();

$name = urlencode($id);
foreach (['', "timers&s_search=$name&s_group=$name", 'groups', 'runs', "timer&s_id=$name"] as $view) {
    $browser->open("$url?s_view=$view");
    $tooWide = array_filter([320, 800, 1000, 1280], function (int $width) use ($browser): bool {
        $browser->emulate($width, 800);
        return $browser->evaluate('document.documentElement.scrollWidth') > $width;
    });
    $isText = str_contains($browser->texts('main')[0], $id) && $browser->texts('em') === [];
    $requests = $browser->evaluate('performance.getEntriesByType("resource").filter(e => e.name != location).length');
    show(explode('&', $view)[0] ?: 'overview', compact('isText', 'tooWide', 'requests'));
}
show('result', str_starts_with($browser->texts('pre')[1], $markup));
show('local time', (bool) preg_match('/GMT\+[12]|CES?T/', $browser->texts('.moment')[0]));
show('complaints', $browser->complaints());

$isDark = fn () => $browser->evaluate('parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 50');
show('dark on a light system', $isDark());
$browser->emulate(1280, 800, 'dark');
show('dark on a dark system', $isDark());
$browser->click('#theme');
$browser->open($url);
show('dark after switching', $isDark());
$browser->evaluate('document.body.append(Object.assign(document.createElement("script"), {text: "window.ran = 1"}))');
show('another script runs', $browser->evaluate('"ran" in window'));
?>
--EXPECT--
overview: {"isText":true,"tooWide":[],"requests":0}
timers: {"isText":true,"tooWide":[],"requests":0}
groups: {"isText":true,"tooWide":[],"requests":0}
runs: {"isText":true,"tooWide":[],"requests":0}
timer: {"isText":true,"tooWide":[],"requests":0}
result: true
local time: true
complaints: []
dark on a light system: false
dark on a dark system: true
dark after switching: false
another script runs: false
