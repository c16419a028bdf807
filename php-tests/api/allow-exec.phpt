--TEST--
A confined PHP cannot get a program run
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';

$try = '
    schedule_fake();
    $group = schedule_group("g");
    foreach ([new Scheduler\Call("f"), new Scheduler\Command(["true"]), "http://127.0.0.1/"] as $action) {
        foreach ([fn () => schedule_in(1, $action), fn () => $group->onFailure($action)] as $call) {
            try { $call(); echo "yes "; } catch (Scheduler\SchedulerException $error) { echo "no "; }
        }
    }
    echo isset($error) ? $error->getMessage() : "-", "\n";';

echo run_php($try);
echo run_php($try, ['disable_functions' => 'proc_open']);
echo run_php("function proc_open() {} $try", ['disable_functions' => 'proc_open']);
echo run_php($try, ['open_basedir' => scratch()]);
echo run_php($try, ['scheduler.allow_exec' => 0]);
echo run_php($try, ['open_basedir' => scratch(), 'scheduler.allow_exec' => 1]);
?>
--EXPECT--
yes yes yes yes yes yes -
no no no no yes yes Scheduler\Call and Scheduler\Command are not allowed because proc_open() is disabled; use a URL, or set scheduler.allow_exec=1
no no no no yes yes Scheduler\Call and Scheduler\Command are not allowed because proc_open() is disabled; use a URL, or set scheduler.allow_exec=1
no no no no yes yes Scheduler\Call and Scheduler\Command are not allowed because open_basedir is set; use a URL, or set scheduler.allow_exec=1
no no no no yes yes Scheduler\Call and Scheduler\Command are not allowed because scheduler.allow_exec is off; use a URL, or set scheduler.allow_exec=1
yes yes yes yes yes yes -
