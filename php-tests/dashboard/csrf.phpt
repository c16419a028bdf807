--TEST--
A change needs a POST from the page itself
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/Visitor.inc';

schedule_in('1 hour', 'http://127.0.0.1:1/', id: 'kept');
$visitor = new Support\Visitor();
show('cookie', preg_replace('/[0-9a-f]{32}/', 'X', $visitor->get()->headers['set-cookie']));
show('set again', isset($visitor->get()->headers['set-cookie']));
$token = $visitor->token;

show('get', $visitor->get("?operation=cancel&target=kept&csrf_token=$token")->status);
show('put', Support\Response::fetch($visitor->url, 'PUT')->status);
show('no cookie', $visitor->post('cancel', 'kept', ['Cookie' => ''])->status);
show('another cookie', $visitor->post('cancel', 'kept', ['Cookie' => 'scheduler=1'])->status);
show('another site', $visitor->post('cancel', 'kept', ['Sec-Fetch-Site' => 'cross-site'])->status);
show('a sibling', $visitor->post('cancel', 'kept', ['Sec-Fetch-Site' => 'same-site'])->status);
foreach (['', substr($visitor->cookie, -32), substr($token, 1)] as $visitor->token) {
    show('wrong token', $visitor->post('cancel', 'kept')->status);
}
$visitor->token = $token;
show('unknown operation', $visitor->post('shutdown', 'kept')->status);
show('no target', $visitor->post('pause-group', '')->status);
show('timers', timer_ids());

kill_scheduler();
show('after a restart', $visitor->post('cancel', 'kept', ['Cookie' => "a=b; $visitor->cookie; c=d"])->status);
show('timers', timer_ids());
?>
--EXPECT--
cookie: "scheduler=X; Path=/; HttpOnly; SameSite=Lax"
set again: false
get: 200
put: 405
no cookie: 403
another cookie: 403
another site: 403
a sibling: 403
wrong token: 403
wrong token: 403
wrong token: 403
unknown operation: 400
no target: 400
timers: ["kept"]
after a restart: 303
timers: []
