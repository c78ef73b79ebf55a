<?php
// Each child waits for its input, so a read that times out could never have succeeded.
require __DIR__ . '/../files/support.inc';
require __DIR__ . '/../files/child.inc';

function timed_out($socket): bool {
    return stream_get_meta_data($socket)['timed_out'];
}

$child = proc_open('read line; printf abc; read line', [['socket'], ['socket']], $pipes);
[$input, $output] = $pipes;
show(stream_get_meta_data($output), ftell($output), fseek($output, 0), flock($output, LOCK_SH), fsync($output), stream_supports_lock($output));
show(stream_set_timeout($output, 0, 1000), fread($output, 1), timed_out($output), feof($output));
show(fgets($output), stream_get_contents($output), stream_get_line($output, 10), timed_out($output));
show(stream_set_timeout($output, 0), timed_out($output), fread($output, 1), timed_out($output));
show(stream_set_timeout($output, 600), stream_set_blocking($output, false), fread($output, 1), stream_get_meta_data($output)['blocked']);
stream_set_blocking($output, true);
show(fwrite($input, "\n"), fread($output, 1), fread($output, 10), timed_out($output));
fwrite($input, "\n");
$ready = [$output];
show(stream_select($ready, $none, $none, null), feof($output), fread($output, 1));
while (proc_get_status($child)['running']) usleep(1000);
show(fwrite($input, 'a'), proc_close($child));

$child = proc_open('read line <&3', [['socket'], 3 => ['pipe', 'r']], $pipes);
stream_set_timeout($pipes[0], 0, 1000);
show(@fwrite($pipes[0], str_repeat('x', 5_000_000)) < 5_000_000, fwrite($pipes[0], 'x'), timed_out($pipes[0]));
show(stream_set_blocking($pipes[0], false), fwrite($pipes[0], 'x'), proc_close($child));

$code = 'echo json_encode([stream_set_timeout(STDIN, 0, 1000), fgets(STDIN), stream_get_meta_data(STDIN)["timed_out"]]);';
$child = start_php($code, [['socket'], ['socket']], $pipes);
show(stream_get_contents($pipes[1]), proc_close($child));
