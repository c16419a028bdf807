<?php

// A worker's program. The worker_* functions exist only in such a process.

namespace Scheduler\Internal;

use Throwable;

// At the top level, so that the bootstrap's variables are global, as in any script.
try {
    if (worker_bootstrap() !== null) {
        require_once (string) worker_bootstrap();
    }
} catch (Throwable $error) {
    worker_fail($error);
    exit(255);
}
Worker::serve();
