<?php

declare(strict_types=1);

/** Examples write beside themselves, so each test runs a copy. Returns its folder. */
function copy_example(string $name): string
{
    exec('cp -R ' . escapeshellarg(dirname(__DIR__, 2) . "/examples/$name") . ' ' . escapeshellarg(scratch()));
    remove(scratch("$name/data"));
    ini_set('scheduler.app', $name);
    return scratch($name);
}
