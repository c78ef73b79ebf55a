<?php
// What a child finds when it starts, and what becomes of one that cannot.
require __DIR__ . '/../files/support.inc';
$folder = enter_scratch();

function output_of(array|string $command, array $descriptors = [], ?string $folder = null, ?array $variables = null): array {
    $child = proc_open($command, $descriptors + [1 => ['pipe', 'w']], $pipes, $folder, $variables);
    return $child ? [stream_get_contents($pipes[1]), proc_close($child)] : [];
}

echo "-- The warning comes from the child\n";
mkdir('bin');
file_put_contents('bin/plain', 'echo "no first line, $1"');
show(output_of(['absent-program']), output_of(['/absent/program']), output_of(['bin/plain']), @output_of(['absent-program']));

echo "-- Programs, folders and variables\n";
chmod('bin/plain', 0755);
show(output_of(['bin/plain', 'a']), output_of(['./plain', 'b'], folder: 'bin'), output_of(['plain', 'c'], variables: ['PATH' => 'absent:bin']));
show(output_of(['env'], variables: ['B' => 1, 'A' => 2, 'C=3', 'EMPTY' => '']), output_of(['env'], variables: []), output_of(['env'], variables: ['PATH' => 'bin']));
show(output_of('ls', folder: 'absent'), output_of('kill -PIPE $$; echo ignored'));

echo "-- Descriptors\n";
file_put_contents('lines', "one\ntwo\n");
$lines = fopen('lines', 'r');
fgets($lines);
$temporary = fopen('php://temp', 'w+');
fwrite($temporary, 'temporary');
rewind($temporary);
show(output_of('cat', [$lines]), output_of('cat', [$temporary]), output_of('cat', [fopen('data:,inline', 'r')]), output_of('cat', [['null']]));
show(output_of('true', [fopen('php://memory', 'r')]), output_of('true', [fopen('php://filter/read=string.rot13/resource=lines', 'r')]), output_of('true', [opendir('.')]));
$many = [1 => ['pipe', 'w'], 2 => ['redirect', 1]];
foreach (range(9, 3) as $number) $many[$number] = fopen("data:,$number", 'r');
show(output_of('for n in 3 4 5 6 7 8 9; do eval "cat <&$n"; done; echo error >&2', $many));
[$inherited, $private] = [fopen('inherited', 'w'), fopen('private', 'we')];
show(output_of('ls -l /proc/$$/fd | grep -o -e inherited -e private'));

$child = proc_open('cat', [['pipe', 'r'], ['file', 'filtered', 'w']], $pipes);
stream_filter_append($pipes[0], 'convert.base64-encode');
fwrite($pipes[0], 'abcd');
show(proc_close($child), file_get_contents('filtered'));

echo "-- A signal is reported once\n";
$child = proc_open('kill -9 $$', [], $pipes);
while (($status = proc_get_status($child))['running']) usleep(1000);
show($status['signaled'], $status['termsig'], proc_get_status($child)['signaled'], proc_close($child));

echo "-- With no descriptor free\n";
$pipe = popen('cat > /dev/null', 'w');
posix_setrlimit(POSIX_RLIMIT_NOFILE, 40, 40);
for ($files = []; $file = @fopen('lines', 'r');) $files[] = $file;
foreach ([['pipe', 'r'], ['socket'], ['pty'], ['null'], STDIN, ['redirect', 1]] as $kind) proc_open('true', [$kind], $pipes);
show(popen('true', 'r'), exec('true'), shell_exec('true'), tmpfile(), glob('*'), fopen('php://stdout', 'w'), fopen('php://fd/1', 'w'));
show(fwrite(STDERR, ''), get_debug_type(STDOUT), posix_isatty(STDIN), posix_errno(), pclose($pipe), proc_close(proc_open('exit 3', [], $pipes)));
$files = [];
