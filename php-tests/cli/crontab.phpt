--TEST--
import-crontab keeps cron's meaning of each line, and importing twice changes nothing
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/cli.inc';

$home = scratch_folder('home');
$crontab = <<<CRON
    # m h dom mon dow command
    HOME=$home
    MAILTO=ann

    0 0 1 1 *\techo "\$GREETING|\$PATH|\$(basename \$PWD | cut -c1-4)" 100\\% # not a comment to cron
      GREETING = " hello "
    SHELL=/bin/bash
    @YEARLY echo "\$GREETING\${BASH:+bash}"; cat%it's \$HOME%%50\\% off
    CRON_TZ=Asia/Tokyo
    0 0 */2 1 mon true
    0 0 1 1 mon true
    0 0 1 1 mon true
    CRON;
$import = fn (string $text, string ...$options) => cli_result(['import-crontab', write_file('shop', $text), ...$options], env: ['TZ' => 'Europe/Paris']);
$changes = fn (string $text) => array_count_values(array_column(json_decode($import($text, '--json')['out']), 'change'));

show_result($import($crontab, '--dry-run'));
show('after a dry run', is_dir(scheduler_folder()));
$ids = array_column(json_decode($import($crontab, '--json')['out']), 'id');
foreach ([$ids[0], $ids[1]] as $id) {
    schedule_trigger($id);
    show('output', wait_for_runs($id)[0]->result);
}
$days = fn (string $id) => array_map(fn ($time) => $time->format('j'), schedule_preview(schedule_get($id)->cron, 2, '2029-12-31'));
show('odd Mondays', $days($ids[2]));
show('the first, or Mondays', $days($ids[3]));

schedule_pause($ids[0]);
$before = cli('export');
show('as Windows saves it', $changes("\u{feff}" . str_replace("\n", " \r\n", $crontab) . "\r\n"));
show('nothing changed', cli('export') === $before);
show('edited', $changes("5 5 5 5 * true\n" . str_replace(['MAILTO=ann', '0 0 */2'], ['', '# 0 0 */2'], $crontab)));
show('now', [count(timer_ids('crontab:shop')), schedule_get($ids[0])->state, schedule_get($ids[2])]);
?>
--EXPECTF--
LINE  ID                 CHANGE  SCHEDULE                     COMMAND
5     cron-%x  added   0 0 1 1 * (Europe/Paris)     echo "$GREETING|$PATH|$(basename $PWD | cut -c1-4)" 100\%c # not a comment to cron
8     cron-%x  added   @yearly (Europe/Paris)       echo "$GREETING${BASH:+bash}"; cat%cit's $HOME%c%c50\%c off
10    cron-%x  added   0 0 */2 1 +MON (Asia/Tokyo)  true
11    cron-%x  added   0 0 1 1 MON (Asia/Tokyo)     true
12    cron-%x  added   0 0 1 1 MON (Asia/Tokyo)     true

Dry run; an import would leave group "crontab:shop" with 5 added
2> MAILTO has no effect: output goes to `history`, and `group on-failure` can report failures
after a dry run: false
output: "|/usr/bin:/bin|home 100%c\n"
output: " hello bash\nit's $HOME\n\n50%c off\n"
odd Mondays: ["7","21"]
the first, or Mondays: ["1","7"]
as Windows saves it: {"unchanged":5}
nothing changed: true
edited: {"added":1,"changed":4,"removed":1}
now: [5,"paused",null]
