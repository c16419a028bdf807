--TEST--
A string is only ever an http or https URL
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$refused = [
    '', 'example.com/cron.php', '/cron.php', 'ls -l', 'file:///tmp/a', 'ftp://127.0.0.1/', 'http:127.0.0.1',
    'http://', 'http:///cron.php', 'http://user:secret@exa mple.com/?token=1', 'http://127.0.0.1:99999/',
    "http://127.0.0.1/a\r\nb", "http://127.0.0.1/\xff", 'http://127.0.0.1/' . str_repeat('a', 16 * 1024),
];
foreach ($refused as $url) {
    show_error(fn () => schedule_in(60, $url));
}
show('a runtime was started', file_exists(scheduler_folder()));

schedule_fake();
foreach ([" HTTP://127.0.0.1/a b\r\n", 'https://bücher.example/ü?q=é', 'http://u:p@[::1]:8080'] as $url) {
    show('kept', schedule_get(schedule_in(60, $url))->action->url);
}
?>
--EXPECT--
ValueError: schedule_in(): Argument #2 ($url) must not be empty
ValueError: schedule_in(): Argument #2 ($url) must be a URL that starts with http:// or https://
ValueError: schedule_in(): Argument #2 ($url) must be a URL that starts with http:// or https://
ValueError: schedule_in(): Argument #2 ($url) must be a URL that starts with http:// or https://
ValueError: schedule_in(): Argument #2 ($url) must be a URL that starts with http:// or https://
ValueError: schedule_in(): Argument #2 ($url) must be a URL that starts with http:// or https://
ValueError: schedule_in(): Argument #2 ($url) must be a URL that starts with http:// or https://
ValueError: schedule_in(): Argument #2 ($url) must be a valid URL: empty host
ValueError: schedule_in(): Argument #2 ($url) must be a valid URL: empty host
ValueError: schedule_in(): Argument #2 ($url) must be a valid URL: invalid international domain name
ValueError: schedule_in(): Argument #2 ($url) must be a valid URL: invalid port number
ValueError: schedule_in(): Argument #2 ($url) must not contain line breaks or other control characters
ValueError: schedule_in(): Argument #2 ($url) must be valid UTF-8; encode other bytes with rawurlencode()
ValueError: schedule_in(): Argument #2 ($url) must be at most 16 KiB long
a runtime was started: false
kept: "HTTP://127.0.0.1/a b"
kept: "https://bücher.example/ü?q=é"
kept: "http://u:p@[::1]:8080"
