<?php
require __DIR__ . '/../files/support.inc';
enter_scratch();
$lines = ['kept'];
show(exec('printf "a  \n\nb\t\n"; exit 3', $lines, $status), $lines, $status, exec('true'), shell_exec('echo hi'), shell_exec('true'), `echo ticks`);
show(system('echo one; echo "two "', $status), $status, passthru('printf raw; exit 1', $status), $status, exec('kill -9 $$', $lines, $status), $status);
show(exec('exit 2', result_code: $status), $status, ftell(popen('true', 'r')));
attempt(fn() => exec(''), fn() => system("a\0"), fn() => popen('true', 'x'));
$pipe = popen('echo out; exit 2', 'r');
show(fgets($pipe), feof($pipe), fgets($pipe), feof($pipe), stream_get_meta_data($pipe), fseek($pipe, 0), pclose($pipe));
echo "before\n";
$pipe = popen('tr a-z A-Z', 'w');
fwrite($pipe, "written\n");
$pipe = null;
echo "after\n";
$hostile = "a 'b' \"c\" \$HOME `id` ; | \\ * \n é";
show(shell_exec('printf %s ' . escapeshellarg($hostile)) === $hostile, escapeshellcmd($hostile), escapeshellcmd("it's \"a' b"), escapeshellcmd('\'a"b\' "'));
show(putenv('MINIVM_TEST=set'), getenv('MINIVM_TEST'), exec('echo $MINIVM_TEST'), putenv('MINIVM_TEST'), getenv('MINIVM_TEST'), exec('echo "[$MINIVM_TEST]"'));

$three = [['pipe', 'r'], ['pipe', 'w'], ['pipe', 'w']];
$process = proc_open('cat; echo error >&2; exit 5', $three, $pipes);
$status = proc_get_status($process);
show($process, $pipes, $status['command'], $status['running'], $status['exitcode'], fwrite($pipes[0], "input\n"), fclose($pipes[0]), stream_get_contents($pipes[1]), fgets($pipes[2]), proc_close($process), $pipes);
$process = proc_open(['printf', '%s|', $hostile, 2], [1 => ['pipe', 'w']], $pipes);
show(stream_get_contents($pipes[1]) === "$hostile|2|", proc_close($process));
mkdir('inner');
$process = proc_open(['sh', '-c', 'echo ${PWD##*/} $A $B; echo 2 >&2; echo 4 >&4; cat'], [['null'], ['file', 'log', 'w'], ['redirect', 1], 4 => ['pipe', 'w']], $pipes, 'inner', ['A' => 1, 'B=two']);
show(fgets($pipes[4]), proc_close($process), file_get_contents('log'));
$input = fopen('php://temp', 'w+');
fwrite($input, "from a stream\n");
rewind($input);
show(proc_close(proc_open('cat', [$input, STDOUT], $pipes)), $pipes);

$process = proc_open(['cat'], $three, $pipes);
[$read, $none] = [['out' => $pipes[1], 'err' => $pipes[2]], null];
show(stream_set_blocking($pipes[1], false), fread($pipes[1], 9), fgets($pipes[1]), feof($pipes[1]), stream_get_meta_data($pipes[1])['blocked'], stream_select($read, $none, $none, 0, 1000), $read);
fwrite($pipes[0], "a\nb\n");
$read = ['out' => $pipes[1], 'err' => $pipes[2]];
show(stream_select($read, $none, $none, null), $read, fgets($pipes[1]), stream_select($read, $none, $none, 5), fgets($pipes[1]), proc_terminate($process));
while (($status = proc_get_status($process))['running']) usleep(1000);
show(array_diff_key($status, ['pid' => 0]));
$process = proc_open('exit 7', [], $pipes);
while (proc_get_status($process)['running']) usleep(1000);
show(array_diff_key(proc_get_status($process), ['pid' => 0]), proc_close($process));
attempt(fn() => proc_close($process), fn() => proc_open([], [], $p), fn() => proc_open([''], [], $p), fn() => proc_open(['a', "\0"], [], $p),
    fn() => proc_open('true', [1], $p), fn() => proc_open('true', ['a' => []], $p), fn() => proc_open('true', [[]], $p), fn() => proc_open('true', [['pipe']], $p), fn() => proc_open('true', [['x']], $p),
    fn() => proc_open('true', [['redirect', 7]], $p), fn() => proc_open('true', [fopen('php://memory', 'r')], $p), fn() => stream_select($none, $none, $none, 0));

$php = escapeshellarg(PHP_BINARY) . ' -n';
file_put_contents('child.php', '<?php while (($line = fgets(STDIN)) !== false) { echo strrev(trim($line)), implode($argv), "\n"; fwrite(STDERR, "."); }');
show(shell_exec("printf 'ab\ncd' | $php -f child.php -- -x y 2>&1"), shell_exec("echo ab | $php -f child.php z 2>/dev/null"));
$process = proc_open([PHP_BINARY, '-n', 'child.php'], $three, $pipes);
$written = fwrite($pipes[0], "ping\n");
fread($pipes[2], 1);
show($written, fgets($pipes[1]), proc_close($process));
show(getmypid() === posix_getpid(), posix_kill(getmypid(), 0), posix_isatty($input), posix_isatty(9999), posix_strerror(posix_get_last_error()), posix_getpwuid(0)['name'], posix_getpwnam('no such user'), posix_getgrgid(0)['gid']);
show(posix_mkfifo('fifo', 0600), filetype('fifo'), posix_access('none'), posix_errno(), posix_getcwd() === getcwd(), php_uname('s') === posix_uname()['sysname'], gethostname() === php_uname('n'), array_keys(getrusage()), array_keys(posix_times()));
