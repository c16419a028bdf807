<?php

// What the tests of this suite do to their disposable machine.

declare(strict_types=1);

use Support\Process;
use Support\Receiver;

const PHP = PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION;
const PACKAGE = 'php' . PHP . '-scheduler';
const FPM = 'php' . PHP . '-fpm';
const STATE = '/var/lib/php-scheduler';
const NEWER = '99.0.0';

/**
 * A command line as an administrator's shell would run it, with none of the harness's settings.
 *
 * @return list<string>
 */
function shell(string $script): array
{
    $kept = array_filter(['HOME', 'CARGO_HOME', 'RUSTUP_HOME', 'DPKG_DEB_COMPRESSOR_TYPE'], getenv(...));
    $env = array_map(static fn (string $name) => "$name=" . getenv($name), $kept);
    return ['env', '-i', 'PATH=' . getenv('BUILD_PATH') . ':/usr/sbin:/sbin', ...$env, 'sh', '-ec', $script];
}

/** Returns what the script printed, or throws if it fails. After boot(), it runs beside systemd. */
function sh(string $script, ?string $user = null): string
{
    $become = $user === null ? [] : ['setpriv', "--reuid=$user", "--regid=$user", '--clear-groups'];
    $enter = defined('SYSTEMD') ? ['nsenter', '--target', (string) SYSTEMD, '--pid', '--mount', '--cgroup'] : [];
    $process = new Process([...$enter, ...$become, ...shell($script)]);
    return $process->wait(900.0) === 0
        ? trim($process->output())
        : throw new RuntimeException("`$script` failed:\n" . substr($process->output(), -4000));
}

/** Runs code in the installed PHP. */
function php(string $code, ?string $user = 'www-data'): string
{
    return sh('php -r ' . escapeshellarg($code), $user);
}

/** Has the installed PHP set a timer, and waits for it. */
function show_firing(string $label): void
{
    $receiver = new Receiver();
    php("schedule_in('50ms', '{$receiver->url('/fired')}');");
    show($label, $receiver->first('/fired')->path);
}

function deb(string $age): string
{
    return getenv('SANDBOX') . "/$age.deb";
}

/** Clones the checkout, with what is not committed yet, and returns the clone. */
function clone_project(): string
{
    [$project, $origin, $clone] = [dirname(__DIR__, 2), scratch('origin.git'), scratch('clone')];
    sh("git init -q --bare $origin
        git='git --git-dir=$origin -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false'
        cd " . escapeshellarg($project) . "
        \$git --work-tree=. add --all
        \$git --work-tree=. commit -q --no-verify -m Snapshot
        git clone -q file://$origin $clone");
    return $clone;
}

/** `make`, with a debug build that starts from the dependencies which the checkout has compiled. */
function make(string $folder, string $arguments = ''): string
{
    $target = escapeshellarg(dirname(__DIR__, 2) . '/target');
    $path = escapeshellarg(getenv('BUILD_PATH'));
    return sh("cd $folder; PATH=$path CARGO_NET_OFFLINE=true make PROFILE=dev CARGO_TARGET_DIR=$target $arguments");
}

/** Starts the real systemd, which knows the named services, our package's, and nothing else. */
function boot(string ...$services): void
{
    $units = scratch_folder('units');
    foreach (['default', 'sysinit', 'basic', 'multi-user', 'shutdown', 'network-online'] as $target) {
        write_file("$units/$target.target", "[Unit]\nDefaultDependencies=no\n");
    }
    // Tests restart services faster than systemd allows by default.
    write_file("$units/service.d/limit.conf", "[Unit]\nStartLimitIntervalSec=0\n");
    foreach ([...$services, PACKAGE . '@'] as $service) {
        symlink("/lib/systemd/system/$service.service", "$units/$service.service");
    }
    mkdir('/sys/fs/cgroup/systemd');
    $process = new Process([
        'sh', '-c', 'echo 0 >/sys/fs/cgroup/systemd/cgroup.procs && exec "$@"', 'sh',
        'unshare', '--pid', '--cgroup', '--mount-proc', '--kill-child',
        ...shell("mount -o bind,ro /proc/sys /proc/sys
            umount /sys/fs/cgroup
            mount -t cgroup2 cgroup2 /sys/fs/cgroup
            container=test SYSTEMD_UNIT_PATH=$units exec /lib/systemd/systemd --system --log-target=null"),
    ]);
    at_exit($process->kill(...));
    wait_for(static fn () => file_exists('/run/systemd/private')
        || (!$process->isRunning() && throw new RuntimeException($process->output())), 'systemd');
    define('SYSTEMD', child_pids($process->pid)[0]);
    // Containers have this file, to keep packages from starting and restarting services.
    remove('/usr/sbin/policy-rc.d');
    if (in_array('apache2', $services, true)) {
        // Debian leaves the module off when it was installed before Apache was.
        sh('a2dismod mpm_event; a2enmod php' . PHP);
    }
    sh('mkdir -p /run/php; systemctl start default.target ' . implode(' ', $services));
}

/** nginx in front of the pool that Debian's FPM comes with, serving /var/www/html. */
function front_of_fpm(): Support\Nginx
{
    return new Support\Nginx('root /var/www/html; location / {
        include /etc/nginx/fastcgi.conf;
        fastcgi_pass unix:/run/php/' . FPM . '.sock;
    }');
}

/** Has the web server at $site evaluate a PHP expression. */
function evaluate(string $site, string $expression): mixed
{
    $page = basename(write_php('/var/www/html/' . md5($expression) . '.php', "echo json_encode($expression);"));
    $response = Support\Response::fetch(rtrim($site, '/') . "/$page");
    return $response->status === 200
        ? json_decode($response->body, true, flags: JSON_THROW_ON_ERROR)
        : throw new RuntimeException("$expression answered $response->status: $response->body");
}
