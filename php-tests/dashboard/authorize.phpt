--TEST--
Nothing is shown, done or started unless $authorize returns true
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/Visitor.inc';

$visitor = new Support\Visitor(<<<'PHP'
    schedule_dashboard(fn () => json_decode($_GET['answer'] ?? 'true') ?? throw new Exception('no session'));
    PHP);
foreach (['false', '1', '"yes"', '{}', 'null'] as $answer) {
    $response = $visitor->get('?answer=' . urlencode($answer));
    show($answer, [$response->status, $response->body]);
}
show('started', is_dir(scheduler_folder()));

schedule_in('1 hour', 'http://127.0.0.1:1/', id: 'kept');
show('true', $visitor->get()->status);
show('post', $visitor->post('cancel', 'kept', query: '?answer=false')->status);
show('timers', timer_ids());
?>
--EXPECT--
false: [403,"Forbidden\n"]
1: [403,"Forbidden\n"]
"yes": [403,"Forbidden\n"]
{}: [403,"Forbidden\n"]
null: [500,""]
started: false
true: 200
post: 403
timers: ["kept"]
