--TEST--
Symfony: the examples in the docs
--FILE--
<?php

require __DIR__ . '/setup.inc';

[$install, $bundle, $messenger, $dispatch] = Support\Manual::examples('symfony', 4);
$app = new Support\SymfonyApp();
show('installed as shown', trim($install->code) === 'composer require ' . Support\ComposerApp::PACKAGE);

write_php("$app->path/config/bundles.php", "return [Symfony\Bundle\FrameworkBundle\FrameworkBundle::class => ['all' => true],\n$bundle->code];");
write_file("$app->path/config/packages/messenger.yaml", $messenger->code);
write_file("$app->path/config/services.yaml", <<<'YAML'
    services:
        App\Reminders: { tags: [messenger.message_handler] }
        bus: { alias: messenger.default_bus, public: true }
    YAML);
write_php("$app->path/src/Message/SendReminder.php", 'namespace App\Message; class SendReminder { function __construct(public int $order) {} }');
write_php("$app->path/src/Reminders.php", 'namespace App; class Reminders {
    function __invoke(Message\SendReminder $message) { file_put_contents(dirname(__DIR__, 3) . "/notes", "order $message->order\n"); }
}');
$app->web("use App\Message\SendReminder, Symfony\Component\Messenger\Stamp\DelayStamp; \$orderId = 7; $dispatch->code");
[$id] = timer_ids();
show('hours until the message', round((seconds(schedule_get($id)->nextAt) - time()) / 3600));
schedule_trigger($id);
$app->showNotes('handled');
?>
--EXPECT--
installed as shown: true
hours until the message: 2
handled: ["order 7"]
