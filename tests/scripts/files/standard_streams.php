<?php
require __DIR__ . '/support.inc';
require __DIR__ . '/child.inc';
enter_scratch();

echo "-- Closing one closes the descriptor\n";
run_php('the next file takes its place', 'fclose(STDOUT); $log = fopen("log", "a"); echo "out";');
show(file_get_contents('log'));
run_php('echo has nowhere to go', 'echo "a"; fclose(STDOUT); echo "b"; fwrite(STDERR, "not reached");');
run_php('no copy can be made', 'fclose(STDIN); var_dump(fopen("php://stdin", "r"), fopen("php://fd/0", "r"), fopen("php://fd/1x", "r"));');
run_php('a copy outlasts it', '$copy = fopen("php://stdout", "w"); fclose(STDOUT); fwrite($copy, "a");');
run_php('a copy closes alone', 'fclose(fopen("php://stdout", "w")); fclose(fopen("php://fd/1", "w")); echo "a"; fwrite(STDOUT, "b");');
run_php('a child inherits the replacement', 'fclose(STDOUT); $log = fopen("inherited", "w"); proc_close(proc_open("echo child", [], $pipes));');
show(file_get_contents('inherited'));
run_php('a child of a process without them', 'fclose(STDIN); fclose(STDOUT);
    $child = proc_open("cat", [["pipe", "r"], ["pipe", "w"]], $pipes);
    fwrite($pipes[0], "through"); fclose($pipes[0]); fwrite(STDERR, stream_get_contents($pipes[1]) . shell_exec("echo shell"));');
$child = start_php('echo "done"; fclose(STDOUT); fgets(STDIN);', [['pipe', 'r'], ['pipe', 'w']], $pipes);
show(stream_get_contents($pipes[1]), proc_get_status($child)['running'], proc_close($child));

echo "-- Writes report the truth\n";
foreach ([[1, 'STDOUT'], [2, 'STDERR'], [1, 'fopen("php://stdout", "w")'], [2, 'fopen("php://fd/2", "w")']] as [$number, $stream]) {
    $code = 'fgets(STDIN); $file = fopen("state", "w"); $written = @fwrite(' . $stream . ', "progress");
        flock($file, LOCK_EX); fwrite($file, json_encode([$written, error_get_last()["message"]]));';
    $child = start_php($code, [['pipe', 'r'], $number => ['pipe', 'w']], $pipes);
    fclose($pipes[$number]);
    show(proc_close($child), json_decode(file_get_contents('state')));
}
run_php('a full disk', 'fwrite(STDERR, json_encode(@fwrite(STDOUT, "a")));', [1 => ['file', '/dev/full', 'w']]);
foreach ([1 => 'STDOUT', 2 => 'STDERR'] as $number => $stream) {
    $code = "stream_set_blocking($stream, false); \$written = fwrite($stream, str_repeat('x', 5_000_000));
        file_put_contents('php://fd/3', json_encode([\$written, fwrite($stream, 'x'), stream_get_meta_data($stream)['blocked']]) . \"\n\");";
    $child = start_php($code, [$number => ['pipe', 'w'], 3 => ['pipe', 'w']], $pipes);
    [$written, $more, $is_blocking] = json_decode(fgets($pipes[3]));
    show($written < 5_000_000, $written === strlen(stream_get_contents($pipes[$number])), $more, $is_blocking, proc_close($child));
}

echo "-- They stay in order with echo\n";
$code = '$log = fopen("order", "a"); echo 1; fwrite($log, 2); fwrite(STDOUT, 3); echo 4; file_put_contents("order", 5, FILE_APPEND);
    echo 6; fwrite(STDERR, 7); echo 8; echo fstat(STDOUT)["size"]; echo strlen(file_get_contents("order"));';
run_php('one file', $code, [1 => ['file', 'order', 'a'], 2 => ['redirect', 1]]);
show(file_get_contents('order'));
run_php('emptied', 'echo "old"; ftruncate(STDOUT, 0); echo "new"; fopen("order", "w"); echo "newer";', [1 => ['file', 'order', 'a']]);
show(file_get_contents('order'));
run_php('a file that is let go', 'fclose(STDOUT); $out = fopen("order", "w"); for ($i = 0; $i < 5000; $i++) echo "x";');
show(filesize('order'));
run_php('past output buffers', 'ob_start(); echo "b"; fwrite(STDOUT, "a");');

echo "-- A file as standard input keeps its position\n";
file_put_contents('input', "header\nbody\n");
foreach (['file_get_contents("php://stdin")', 'file_get_contents("php://fd/0")', 'stream_get_contents(STDIN)', 'ftell(STDIN)', 'file("php://stdin")[0]'] as $read) {
    $input = fopen('input', 'r');
    fgets($input);
    run_php($read, "echo $read, '|', $read;", [$input], ['display_errors=0']);
}

echo "-- Descriptions\n";
$describe = 'foreach ([STDIN, fopen("php://fd/0", "r")] as $stream) echo implode(",", array_map("json_encode", stream_get_meta_data($stream))), " ", json_encode(ftell($stream)), " ";';
foreach ([['null'], ['file', 'input', 'r'], ['pipe', 'r'], ['socket']] as $kind) {
    $child = start_php($describe, [$kind, ['pipe', 'w']], $pipes);
    echo $kind[0], ': ', stream_get_contents($pipes[1]), proc_close($child), "\n";
}
