<?php

declare(strict_types=1);

namespace Torture;

/** This trial's scheduler's processes, found without a call. */
final class Victims
{
    public static function killAll(): void
    {
        // Twice, since a supervisor may fork between being found and being killed.
        kill_hard(...array_merge(...array_values(self::find())));
        kill_hard(...array_merge(...array_values(self::find())));
    }

    /** @return array{supervisor: list<int>, runtime: list<int>, worker: list<int>} */
    public static function find(): array
    {
        $parents = $own = $polling = [];
        $folder = scheduler_folder();
        foreach (glob('/proc/[0-9]*') as $path) {
            $pid = (int) basename($path);
            $parents[$pid] = (int) proc_status($pid, 'PPid');
            $isOurs = str_starts_with(proc_file($pid, 'cmdline') ?? '', 'php-scheduler');
            $files = $isOurs ? array_map(static fn (string $fd) => @readlink($fd), glob("$path/fd/*")) : [];
            if (in_array($folder, $files, true)) {
                $own[] = $pid;
                in_array('anon_inode:[eventpoll]', $files, true) && $polling[] = $pid;
            }
        }
        // A runtime may have lost its supervisor, or have only just been forked.
        $childrenOf = static fn (array $pids) => array_keys(array_intersect($parents, $pids));
        $workers = $childrenOf($polling);
        $runtimes = array_values(array_diff(array_unique([...$polling, ...$childrenOf($own)]), $workers));
        $supervisors = array_values(array_diff($own, $runtimes, $workers));
        return ['supervisor' => $supervisors, 'runtime' => $runtimes, 'worker' => $workers];
    }
}
