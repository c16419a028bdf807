services:
    App\Handler:
        arguments: ['%env(GREETING)%']
        tags:
            - { name: messenger.message_handler, handles: App\Message }
            - { name: messenger.message_handler, handles: App\HastyMessage }
            - { name: kernel.reset, method: reset }
    bus: { alias: messenger.default_bus, public: true }
    factory: { alias: messenger.transport_factory, public: true }
