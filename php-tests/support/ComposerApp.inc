<?php

declare(strict_types=1);

namespace Support;

use RuntimeException;

/** An application behind php-fpm, into which Composer has installed the adapters from a path repository. */
class ComposerApp
{
    public const PACKAGE = 'php-scheduler/integrations:@dev';
    /** With these, programs that jobs start find the extension and its folder as they would installed ones. */
    protected const ENV = 'PHP_INI_SCAN_DIR,SCHEDULER_SCRATCH';

    public readonly Site $site;
    /** Where it is deployed: a symlink to one release. */
    public readonly string $path;
    private int $releases = 0;

    /** @param list<string> $framework the autoloaders of Debian's packages */
    public function __construct(private readonly string $source, private readonly array $framework)
    {
        $this->site = new Site(ini: ['scheduler.env' => self::ENV], server: 'rewrite ^ /index.php break;');
        $this->path = scratch_folder('app') . '/current';
        $this->site->page('/index.php', "clearstatcache(true); require '$this->path/public/index.php';");
        $this->deploy();
    }

    /** Installs a new release, moves the symlink to it, and returns its folder. */
    public function deploy(): string
    {
        $release = dirname($this->path) . '/releases/' . ++$this->releases;
        $adapters = ['type' => 'path', 'url' => dirname(__DIR__, 2) . '/integrations'];
        write_file("$release/composer.json", json_encode([
            'repositories' => [$adapters, ['packagist.org' => false]],
            'autoload' => ['psr-4' => ['App\\' => 'src/'], 'files' => $this->framework],
        ], JSON_THROW_ON_ERROR));
        self::run('cp', '-R', "$this->source/.", $release);
        self::run('composer', '-n', '-d', $release, 'require', self::PACKAGE);
        symlink($release, "$this->path.new");
        rename("$this->path.new", $this->path);
        return $release;
    }

    /** Runs code in a request, with the framework booted, and returns what the code returns. */
    public function web(string $code): mixed
    {
        write_php(dirname($this->path) . '/code.php', "namespace App; $code");
        return json_decode($this->site->get('/code'), true);
    }

    /** @return list<string> what the application has noted, once there are $count lines */
    public function notes(int $count = 0): array
    {
        return $count > 0 ? wait_for_lines($this->notesFile(), $count) : lines($this->notesFile());
    }

    /** Waits until a queue is empty, then prints and forgets the notes. */
    public function showNotes(string $label, string $queue): void
    {
        wait_for(fn () => timer_ids("$this->path:$queue") === []
            && schedule_group("$this->path:$queue")->stats()['running'] === 0, "$queue to empty");
        show($label, $this->notes());
        remove($this->notesFile());
    }

    /** Returns what the program printed. */
    protected static function run(string ...$argv): string
    {
        $process = new Process(array_values($argv), [
            'COMPOSER_HOME' => scratch('composer'),
            'COMPOSER_ALLOW_SUPERUSER' => '1',
            'COMPOSER_DISABLE_NETWORK' => '1',
            'COLUMNS' => '200',
        ]);
        return $process->wait() === 0 ? trim($process->output()) : throw new RuntimeException($process->output());
    }

    private function notesFile(): string
    {
        return dirname($this->path) . '/notes';
    }
}
