<?php
// One process serves 200 clients with stream_select, for a million messages. A child is the clients.
$listener = stream_socket_server('tcp://127.0.0.1:0', context: stream_context_create(['socket' => ['backlog' => 256]]));
if (pcntl_fork() === 0) {
    $clients = array_map(fn () => stream_socket_client('tcp://' . stream_socket_get_name($listener, false)), range(1, 200));
    for ($round = 0; $round < 5000; $round++) {
        foreach ($clients as $client) {
            fwrite($client, "message $round\n");
        }
        array_map(fgets(...), $clients);
    }
    exit;
}
for ($open = [], $bytes = $finished = 0; $finished < 200;) {
    $readable = [$listener] + $open;
    stream_select($readable, $none, $none, 20) or exit(1);
    foreach ($readable as $key => $stream) {
        if ($stream === $listener) {
            $client = stream_socket_accept($listener);
            $open[(int) $client] = $client;
        } elseif (($data = fread($stream, 8192)) !== '') {
            $bytes += fwrite($stream, $data);
        } else {
            unset($open[$key]);
            $finished++;
        }
    }
}
pcntl_wait($status);
echo $bytes, "\n";
