--TEST--
Functions, methods and invokable classes are called, and what is missing is named
--FILE--
<?php

use Scheduler\Call;

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/../support/runs.inc';

ini_set('scheduler.bootstrap', write_php('app/boot.php', <<<'PHP'
    $global = 'global';
    function place() { return [$GLOBALS['global'], basename(getcwd())]; }
    class Mail
    {
        public static function queue(int $user) { return "queued $user"; }
        public function send(int $user, string $subject = 'Hi') { return "$subject $user"; }
        public function __invoke() { return 1.0; }
        private function hidden() {}
    }
    PHP));
show_run('function', run_once(new Call('place')));
show_run('static', run_once(new Call('Mail::queue', ['7'])));
show_run('method', run_once(new Call(['Mail', 'send'], [7])));
show_run('named', run_once(new Call('Mail::send', ['subject' => 'Welcome', 'user' => 7])));
show_run('invokable', run_once(new Call('Mail')));
show_run('no class', run_once(new Call('Post::send')));
show_run('no function', run_once(new Call('post')));
show_run('no method', run_once(new Call('Mail::post')));
show_run('private', run_once(new Call('Mail::hidden')));
?>
--EXPECT--
function: succeeded - ["global","app"]
static: succeeded - "queued 7"
method: succeeded - "Hi 7"
named: succeeded - "Welcome 7"
invokable: succeeded - 1.0
no class: failed - Error: Class "Post" not found after loading app/boot.php
no function: failed - Error: Function or class "post" not found after loading app/boot.php
no method: failed - Error: Method Mail::post() not found
private: failed - Error: Method Mail::hidden() is not public
