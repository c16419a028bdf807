<?php

// Callers that never pause meet back-pressure, and a confused one is hung up on.

declare(strict_types=1);

require __DIR__ . '/../support/prelude.php';

$runtime = runtime_pid();
$calls = amount(short: 20, full: 100);
$flood = static fn (int $bytes, int $calls) => start_php("
    \$action = new Scheduler\Http('" . nowhere() . "', body: str_repeat('x', $bytes));
    for (\$call = 0; \$call < $calls; \$call++) {
        schedule_in('1 day', \$action, 'flood-' . getmypid());
    }", ['scheduler.fsync' => 0]);
$callers = array_map(static fn (int $n) => $n % 2 ? $flood(1_000_000, $calls) : $flood(10, 50 * $calls), range(1, 32));
foreach ($callers as $caller) {
    expect($caller->wait(600) === 0, "every call returns: {$caller->output()}");
}
expect(count(timer_ids()) === 32, "each caller's last timer is there");

$connect = static fn () => stream_socket_client('unix://' . scheduler_folder() . '/socket');
for ($round = 0; $round < 500; $round++) {
    $socket = $connect();
    $bytes = noise(mt_rand(1, 60));
    fwrite($socket, pick([$bytes, pack('V', strlen($bytes)) . $bytes, pack('V', 30 << 20) . $bytes]));
    stream_socket_shutdown($socket, STREAM_SHUT_WR);
    stream_get_contents($socket);
    expect(feof($socket), 'noise ends its connection');
}

$peak = megabytes($runtime, 'VmHWM');
expect(runtime_pid() === $runtime && $peak < 200, "the runtime goes on, and stays small: $peak MB");
echo '32 callers, ', 16 * 51 * $calls, ' calls, ', 16 * $calls, " MB; the runtime's peak: $peak MB\n";
