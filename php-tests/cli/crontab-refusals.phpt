--TEST--
import-crontab names each line that it cannot carry over, and imports nothing
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/cli.inc';

$user = posix_getpwuid(posix_geteuid())['name'];
show_result(cli_result(['import-crontab', '-'], <<<CRON
    0 0 1 1 * true
    @reboot true
    61 * * * * true
    * * * * *
    0 */5 * * * * true
    CRON_TZ=Mars/Olympus
    export A=b
    0\u{a0}0 1 1 * echo a
    0 0 1 1 * nobody true
    CRON));
show_result(cli_result(['import-crontab', '-'], "# nothing\n"));
show_cli('import-crontab', 'missing');
show_cli('import-crontab', write_file('cron.d/shop', "@yearly $user true\n@yearly nobody true\n@yearly true a\n"));
show('stored', timer_ids());

schedule_in('1h', closed_url(), 'reminder');
$file = write_file('cron.d/shop', "@yearly $user true\n");
show_cli('import-crontab', $file, '--group', 'default');
cli('import-crontab', $file);
show('without the user', schedule_list('crontab:shop')->current()->action->argv);
?>
--EXPECTF--
2> error: Line 2 of standard input: its time must not be @reboot, which is an event and not a time
2> error: Line 3 of standard input: its time has an invalid minute "61": "61" is not from 0 to 59
2> error: Line 4 of standard input: a job needs five time fields, or a name such as @daily, and then a command
2> error: Line 5 of standard input: it has a sixth time field, "*", where cron expects the command
2> error: Line 6 of standard input: CRON_TZ must be a time zone such as "Europe/Paris", "Mars/Olympus" given
2> error: Line 7 of standard input: it is not a job, a NAME=value or a # comment
2> error: Line 8 of standard input: the field "0\u{a0}0" has a character that is not ASCII, such as a no-break space
2> error: Line 9 of standard input: "nobody" is a user and not a program; pass --system if the lines name users
2> error: Nothing was imported; mend these lines, or comment them out
exit 2
2> error: There is no job in the crontab, so nothing was imported
exit 2
2> error: Cannot read missing: No such file or directory (os error 2)
exit 2
2> error: Line 2 of ~/cron.d/shop: it runs as "nobody", and this is the scheduler of %s; import it apart, with --user nobody
2> error: Line 3 of ~/cron.d/shop: there is no user "true"; a system crontab has one after the time fields
2> error: Nothing was imported; mend these lines, or comment them out
exit 2
stored: []
2> error: Importing would remove "reminder", which is not from a crontab, from group "default"; pass another --group
exit 2
without the user: ["/bin/sh","-c","true"]
