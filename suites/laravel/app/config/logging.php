<?php

declare(strict_types=1);

return ['default' => 'file', 'channels' => ['file' => ['driver' => 'single', 'path' => base_path('../../log')]]];
