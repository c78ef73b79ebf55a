<?php
$command = 'test -t 0 && test -t 1 && read word && echo "got $word" && read word';
$process = proc_open($command, [['pty'], ['pty'], ['pty']], $pipes);
var_dump(count($pipes), stream_isatty($pipes[1]));
fwrite($pipes[0], "hello\n");
echo json_encode([fgets($pipes[1]), fgets($pipes[1])]), "\n";
fwrite($pipes[0], "bye\n");
fgets($pipes[1]);
while (($status = proc_get_status($process))['running']) {
    usleep(1000);
}
var_dump($status['exitcode']);
