--TEST--
WordPress: the examples in the docs
--FILE--
<?php

require __DIR__ . '/setup.inc';

use Support\Manual;

[$install, $filter] = Manual::examples('wordpress', 2);
$blog = new Support\WordPress(new Support\MariaDb());
$copy = str_replace('/path/to/php-scheduler', escapeshellarg(Manual::root()), $install->code);
show('copied', (new Support\Process(['sh', '-ec', "cd {$blog->site->root}\n$copy"]))->wait());

// The site does not listen on port 80.
$code = str_replace("'http://127.0.0.1'", var_export($blog->site->url(''), true), $filter->code, $replaced);
$replaced === 1 || exit('The filter names another address');
write_php("{$blog->site->root}/wp-content/mu-plugins/address.php", $code);
schedule_group('wordpress')->pause();
$blog->visit("update_option('siteurl', 'https://blog.invalid'); wp_schedule_single_event(time(), 'probe', ['reached']);");
$request = schedule_get(timer_ids()[0])->action;
str_starts_with($request->url, $blog->site->url()) || exit("The timer requests $request->url");
show('headers', $request->headers);
schedule_group('wordpress')->resume();
show('event', $blog->notes(1));
?>
--EXPECT--
copied: 0
headers: {"Host":"blog.invalid"}
event: ["reached"]
