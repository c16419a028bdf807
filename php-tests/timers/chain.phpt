--TEST--
A handler re-arms its own id 1,000 times, and clear() ends the chain for good
--SKIPIF--
<?php

require __DIR__ . '/../support/harness.inc';

skip_without_fpm();
?>
--FILE--
<?php

use Support\Site;

require __DIR__ . '/../support/harness.inc';

$site = new Site();
$url = $site->page('/link.php', <<<'PHP'
    schedule_current();
    $link = (int) $_GET['link'];
    file_put_contents(__DIR__ . '/links', "$link\n", FILE_APPEND);
    if ($link === 1000) {
        // Re-arms only after the clear, and although the connection is gone by then.
        ignore_user_abort(true);
        while (!file_exists(__DIR__ . '/cleared')) {
            usleep(1000);
        }
    }
    schedule_in(0, "http://$_SERVER[HTTP_HOST]/link.php?link=" . ($link + 1), 'chain', 'game');
    $link === 1000 && touch(__DIR__ . '/re-armed');
    PHP);

schedule_in(0, "$url?link=1", 'chain', 'game');
// In stages, since on a database server the whole chain can outlast one wait.
array_map(fn (int $count) => wait_for_lines("$site->root/links", $count), [250, 500, 750]);
show('unbroken', wait_for_lines("$site->root/links", 1000) == range(1, 1000));
show('cleared', schedule_group('game')->clear());
touch("$site->root/cleared");
wait_for(fn () => file_exists("$site->root/re-armed"));
let_timers_start();
show('timers', timer_ids());
show('links', count(lines("$site->root/links")));
?>
--EXPECT--
unbroken: true
cleared: 1
timers: []
links: 1000
