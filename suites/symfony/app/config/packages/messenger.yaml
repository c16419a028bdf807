framework:
    secret: test
    messenger:
        reset_on_message: true
        failure_transport: failed
        transports:
            async:
                dsn: '%env(MESSENGER_TRANSPORT_DSN)%'
                retry_strategy: { max_retries: 2, delay: 50 }
            hasty:
                dsn: 'scheduler://default?timeout=1'
                retry_strategy: { delay: 100000 }
            failed: 'scheduler://default'
        routing:
            App\Message: async
            App\HastyMessage: hasty
