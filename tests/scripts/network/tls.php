<?php
require __DIR__ . '/server.inc';

// See `make_certificates` for what each of these is.
$file = fn (string $name) => __DIR__ . "/certificates/$name.pem";
$echo = fn ($client) => fwrite($client, "HTTP/1.1 200 OK\r\n\r\n" . strlen(read_request($client)));
$servers = [];
foreach (['issued', 'self_signed', 'expired'] as $name) {
    $servers[$name] = serve($echo, 'tls', ['local_cert' => $file($name), 'local_pk' => $file('key')]);
}
$servers['plain'] = serve(fn ($client) => fwrite($client, fread($client, 9999) ? str_repeat("not TLS\n", 9) : ''));
set_error_handler(fn ($level, $message) => print(preg_match('/verify failed|did not match|match failure|wrong version/', $message, $match) ? "$match[0], " : ''));

$cases = [
    ['issued', ['cafile' => $file('authority')]],
    ['issued', []],
    ['issued', ['cafile' => $file('self_signed')]],
    ['issued', ['cafile' => $file('authority'), 'peer_name' => 'other.invalid']],
    ['issued', ['cafile' => $file('authority'), 'peer_name' => 'a.example.test']],
    ['issued', ['allow_self_signed' => true]],
    ['self_signed', ['cafile' => $file('self_signed')]],
    ['self_signed', ['cafile' => $file('self_signed'), 'peer_name' => 'other.invalid']],
    ['self_signed', ['cafile' => $file('expired')]],
    ['self_signed', ['allow_self_signed' => true]],
    ['self_signed', ['verify_peer' => false, 'peer_name' => 'other.invalid']],
    ['self_signed', ['verify_peer' => false, 'verify_peer_name' => false, 'peer_fingerprint' => md5('other')]],
    ['expired', ['cafile' => $file('expired')]],
    ['plain', []],
];
foreach ($cases as [$server, $ssl]) {
    echo "$server: ", file_get_contents("https://$servers[$server]/", context: stream_context_create(compact('ssl'))) ? 'trusted' : 'refused', "\n";
}

// Both ends in one process, so neither may block.
$listener = stream_socket_server('tcp://127.0.0.1:0', context: stream_context_create(['ssl' => ['local_cert' => $file('issued'), 'local_pk' => $file('key')]]));
$context = stream_context_create(['ssl' => ['cafile' => $file('authority'), 'capture_peer_cert' => true]]);
$client = stream_socket_client(stream_socket_get_name($listener, false), context: $context);
$served = stream_socket_accept($listener);
array_map(fn ($end) => stream_set_blocking($end, false), [$client, $served]);
for ($first = $second = 0; $first === 0 || $second === 0;) {
    $first = $first ?: stream_socket_enable_crypto($client, true, STREAM_CRYPTO_METHOD_TLSv1_2_CLIENT);
    $second = $second ?: stream_socket_enable_crypto($served, true, STREAM_CRYPTO_METHOD_TLS_SERVER);
}
echo stream_get_meta_data($client)['crypto']['protocol'], openssl_x509_parse(stream_context_get_options($client)['ssl']['peer_certificate'])['name'], "\n";
$unsent = $text = implode(range(1, 1000000));
for ($received = ''; strlen($received) < strlen($text);) {
    [$read, $write] = [[$served], $unsent === '' ? [] : [$client]];
    stream_select($read, $write, $none, 5) or exit('stuck');
    $unsent = $write ? substr($unsent, fwrite($client, $unsent)) : $unsent;
    $received .= $read ? fread($served, 5000) : '';
}
var_dump($received === $text);
