<?php

declare(strict_types=1);

namespace Support;

use RuntimeException;

/** A TCP relay on loopback, which stands for the network between a host and its database. */
final class Relay
{
    public readonly int $port;
    private readonly string $folder;
    private readonly Process $process;

    /** @param float $delay the seconds that it adds to a round trip */
    public function __construct(int $target, float $delay = 0.0, bool $records = false, string $ip = '127.0.0.1')
    {
        $this->port = free_port();
        $this->folder = scratch_folder('relay');
        $records && touch("$this->folder/sent");
        $code = 'require $argv[1]; Support\Relay::serve($argv[2], (int) $argv[3], (float) $argv[4], $argv[5]);';
        $this->process = new Process([
            PHP_BINARY, '-n', '-r', $code, __FILE__, "$ip:$this->port", "$target", "$delay", $this->folder,
        ]);
        $this->process->waitForOutput('listening');
    }

    /** Nothing passes from now on, and neither end is told. */
    public function cut(): void
    {
        $this->process->signal(SIGSTOP);
        at_exit($this->mend(...));
    }

    public function mend(): void
    {
        $this->process->signal(SIGCONT);
    }

    /** The next message to the server that holds $text arrives, but its connection breaks in place of the answer. */
    public function loseAnswerTo(string $text): void
    {
        write_file("$this->folder/trap", $text);
    }

    /** All that clients have sent, if it records. */
    public function sent(): string
    {
        return (string) file_get_contents("$this->folder/sent");
    }

    /** The relay's own process. */
    public static function serve(string $address, int $target, float $delay, string $folder): never
    {
        $context = stream_context_create(['socket' => ['tcp_nodelay' => true]]);
        $listener = stream_socket_server("tcp://$address", context: $context)
            ?: throw new RuntimeException("Cannot listen on $address");
        echo "listening\n";
        $record = is_file("$folder/sent") ? fopen("$folder/sent", 'a') : false;
        // Each socket's other end, the clients among them, the servers whose answer is to be lost, and what is delayed.
        [$sockets, $peers, $clients, $doomed, $held] = [[0 => $listener], [], [], [], []];
        while (true) {
            [$readable, $none] = [$sockets, null];
            $wait = $held === [] ? 1.0 : max(0.0, $held[0][0] - microtime(true));
            stream_select($readable, $none, $none, 0, (int) ($wait * 1e6));
            foreach ($readable as $id => $socket) {
                if ($id === 0) {
                    $client = @stream_socket_accept($listener, 0);
                    $server = @stream_socket_client("tcp://127.0.0.1:$target", context: $context);
                    if ($client !== false && $server !== false) {
                        stream_set_read_buffer($client, 0);
                        stream_set_read_buffer($server, 0);
                        $sockets += [(int) $client => $client, (int) $server => $server];
                        $peers += [(int) $client => $server, (int) $server => $client];
                        $clients[(int) $client] = true;
                    }
                    unset($client, $server);
                    continue;
                }
                $bytes = (string) @fread($socket, 1 << 18);
                if ($bytes === '' || isset($doomed[$id])) {
                    @stream_socket_shutdown($peers[$id], STREAM_SHUT_RDWR);
                    unset($sockets[$id], $peers[$id]);
                } elseif (isset($clients[$id])) {
                    $record && fwrite($record, $bytes);
                    if (is_file("$folder/trap") && str_contains($bytes, (string) file_get_contents("$folder/trap"))) {
                        $doomed[(int) $peers[$id]] = unlink("$folder/trap");
                    }
                    $held[] = [microtime(true) + $delay, $peers[$id], $bytes];
                } else {
                    @fwrite($peers[$id], $bytes);
                }
            }
            while ($held !== [] && $held[0][0] <= microtime(true)) {
                [, $server, $bytes] = array_shift($held);
                @fwrite($server, $bytes);
            }
        }
    }
}
