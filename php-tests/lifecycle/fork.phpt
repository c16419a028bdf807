--TEST--
A parent and its forked children each get their own replies
--EXTENSIONS--
pcntl
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$url = 'http://127.0.0.1:' . free_port();
$work = function (string $name) use ($url): bool {
    for ($i = 0; $i < 100; $i++) {
        $id = schedule_in('1 hour', "$url/$name/$i");
        if (schedule_get($id)->action->url !== "$url/$name/$i") {
            return false;
        }
    }
    return true;
};

schedule_in('1 hour', $url);
$children = [];
foreach (['a', 'b', 'c'] as $name) {
    $children[] = pcntl_fork() ?: exit($work($name) ? 0 : 1);
}
show('parent', $work('parent'));
foreach ($children as $child) {
    pcntl_waitpid($child, $status);
    show('child', $status);
}
show('distinct timers', count(array_unique(timer_ids())));
show('other children', pcntl_wait($status, WNOHANG) !== -1);
?>
--EXPECT--
parent: true
child: 0
child: 0
child: 0
distinct timers: 401
other children: false
