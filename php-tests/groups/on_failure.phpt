--TEST--
onFailure() hears of a final failure once, as JSON or as a Call's last argument
--FILE--
<?php

use Scheduler\Call;
use Scheduler\Retry;
use Scheduler\State;
use Support\Receiver;

require __DIR__ . '/../support/harness.inc';

$receiver = new Receiver();
$receiver->answer('/broken', 500);
$group = schedule_group('shop');
$fail = function (string $id) use ($receiver): void {
    schedule_in(0, $receiver->url('/broken'), $id, 'shop', new Retry(2, '1ms'));
    wait_for_state($id, State::Failed);
};

$group->onFailure($receiver->url('/alert'));
$fail('first');
$alert = $receiver->first('/alert');
$run = json_decode($alert->body);
show('request', [$alert->method, $run->timerId, $run->attempt, $run->status]);

$bootstrap = write_php('alert.php', '
    function alert(string $file, Scheduler\Run $run) {
        file_put_contents($file, "$run->timerId $run->status\n", FILE_APPEND);
    }');
$group->onFailure(new Call('alert', [scratch('alerts')], $bootstrap));
$fail('second');
wait_for_lines(scratch('alerts'));

$group->onFailure(null);
$fail('third');
let_timers_start();
wait_for(fn () => schedule_stats()['running'] === 0);
show('calls', lines(scratch('alerts')));
show('requests', count($receiver->requests('/alert')));
?>
--EXPECT--
request: ["POST","first",2,500]
calls: ["second 500"]
requests: 1
