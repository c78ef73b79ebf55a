# A non-blocking server echoes in capitals to several clients at once, written in PHP and in Python.
source "$(dirname "$0")/support/common.bash"
cat >server.php <<'PHP'
<?php
$listener = stream_socket_server('tcp://127.0.0.1:0');
file_put_contents('address', stream_socket_get_name($listener, false) . "\n");
for ($open = $unsent = [], $finished = $bytes = 0; $finished < 5;) {
    $readable = ['listener' => $listener] + $open;
    $writable = array_intersect_key($open, array_filter($unsent, strlen(...)));
    if (!stream_select($readable, $writable, $none, 20)) exit(1);
    foreach ($writable as $peer => $client) $unsent[$peer] = substr($unsent[$peer], fwrite($client, $unsent[$peer]));
    foreach ($readable as $peer => $client) {
        if ($client === $listener) {
            $client = stream_socket_accept($listener, 5, $peer);
            stream_set_blocking($client, false);
            [$open[$peer], $unsent[$peer]] = [$client, ''];
        } elseif (($data = fread($client, 65536)) !== '') {
            $unsent[$peer] .= strtoupper($data);
            $bytes += strlen($data);
        } elseif (feof($client) && $unsent[$peer] === '') {
            fclose($client);
            unset($open[$peer]);
            $finished++;
        }
    }
}
echo "served $finished clients, $bytes bytes\n";
PHP
mkfifo address
exec 3<>address
php server.php >served &
server=$!
trap 'kill $server' EXIT
read -r -t 5 -u 3 address || has served served

php -- "$address" <<'PHP' | tee heard
<?php
[$host, $port] = explode(':', $argv[1]);
$clients = [stream_socket_client("tcp://$argv[1]"), stream_socket_client("tcp://$argv[1]", timeout: 5), fsockopen($host, $port)];
foreach (['first', 'second'] as $round) {
    foreach ($clients as $i => $client) fwrite($client, "$round from $i\n");
    foreach (array_reverse($clients) as $client) echo fgets($client);
}
stream_set_timeout($clients[0], 0, 50000);
echo 'silence: ', json_encode([fgets($clients[0]), stream_get_meta_data($clients[0])['timed_out']]), "\n";

$bulk = stream_socket_client("tcp://$argv[1]");
fwrite($bulk, str_repeat('abcdefgh', 500000));
stream_socket_shutdown($bulk, STREAM_SHUT_WR);
echo 'bulk: ', json_encode([stream_get_contents($bulk) === str_repeat('ABCDEFGH', 500000), feof($bulk)]), "\n";

[$left, $right] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
fwrite($left, 'pair|rest');
echo stream_get_line($right, 100, '|'), "\n";
PHP
has heard 'FIRST FROM 2' 'SECOND FROM 0' 'silence: [false,true]' 'bulk: [true,true]' pair
python3 - "${address#*:}" <<'PYTHON'
import socket, sys

with socket.create_connection(("127.0.0.1", int(sys.argv[1])), 5) as client:
    client.sendall(b"python\n")
    assert client.makefile().readline() == "PYTHON\n"
PYTHON
wait $server
trap - EXIT
grep -x 'served 5 clients, 4000088 bytes' served
