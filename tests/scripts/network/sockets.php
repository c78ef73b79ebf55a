<?php
set_error_handler(fn ($level, $message) => print('warning: ' . preg_replace('/:\d{4,5}/', ':PORT', $message) . "\n"));

$path = sys_get_temp_dir() . '/socket' . getmypid();
foreach (['tcp://127.0.0.1:0', "unix://$path"] as $address) {
    $listener = stream_socket_server($address);
    $client = stream_socket_client(strstr($address, '//', true) . '//' . stream_socket_get_name($listener, false));
    $served = stream_socket_accept($listener, 1);
    fwrite($client, "one\ntwo");
    echo fgets($served), fread($served, 99), "\n";
    stream_set_timeout($served, 0, 10000);
    echo json_encode([fread($served, 1), stream_get_meta_data($served)]), "\n";
    stream_set_blocking($served, false);
    [$read, $write] = [[$served], [$served]];
    echo json_encode([fread($served, 1), feof($served), stream_select($read, $write, $none, 0), count($read)]), "\n";
    stream_socket_sendto($client, 'peeked');
    echo stream_socket_recvfrom($served, 4, STREAM_PEEK), fread($served, 99), "\n";
    stream_socket_shutdown($client, STREAM_SHUT_WR);
    echo json_encode([fread($served, 1), feof($served), stream_socket_accept($listener, 0)]), "\n";
}
unlink($path);

$receiver = stream_socket_server('udp://127.0.0.1:0', flags: STREAM_SERVER_BIND);
$sender = fsockopen('udp://127.0.0.1', (int) explode(':', stream_socket_get_name($receiver, false))[1]);
fwrite($sender, 'ping');
stream_socket_sendto($receiver, strrev(stream_socket_recvfrom($receiver, 99, 0, $peer)), 0, $peer);
echo fread($sender, 99), var_export($peer === stream_socket_get_name($sender, false), true), "\n";

$listener = stream_socket_server('tcp://127.0.0.1:0');
$address = stream_socket_get_name($listener, false);
$write = [$pending = stream_socket_client($address, flags: STREAM_CLIENT_CONNECT | STREAM_CLIENT_ASYNC_CONNECT)];
echo stream_select($none, $write, $none, 5), var_export(stream_socket_get_name($pending, true) === $address, true), "\n";
stream_socket_server($address);
fclose($listener);
foreach ([$address, 'other://a', 'tcp://127.0.0.1'] as $address) {
    echo json_encode([stream_socket_client($address, $code, $message), $code]), "\n";
}
echo gethostbyname('127.0.0.1'), json_encode([gethostbynamel('127.0.0.1'), gethostbyaddr('no address')]), "\n";
