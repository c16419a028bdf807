--TEST--
200 processes racing a cold start give one runtime and lose no timer
--EXTENSIONS--
pcntl
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$url = 'http://127.0.0.1:' . free_port();
[$gate, $opener] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
for ($i = 0; $i < 200; $i++) {
    if (pcntl_fork() === 0) {
        fclose($opener);
        fread($gate, 1);
        schedule_in('1 hour', $url, "timer $i");
        file_put_contents(scratch('runtimes'), runtime_pid() . "\n", FILE_APPEND);
        exit;
    }
}
fclose($opener);
while (pcntl_wait($status) > 0) {
    $status === 0 || print "a child ended with $status\n";
}

show('answers', count(lines(scratch('runtimes'))));
show('runtimes seen', count(array_unique(lines(scratch('runtimes')))));
show('processes', count(scheduler_pids()));
show('timers', count(timer_ids()));
?>
--EXPECT--
answers: 200
runtimes seen: 1
processes: 2
timers: 200
