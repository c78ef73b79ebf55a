<?php
require __DIR__ . '/support.inc';
enter_scratch();
foreach (['plain.txt', 'php://memory', 'php://temp', 'php://temp/maxmemory:8'] as $name) {
    echo "-- $name\n";
    $f = fopen($name, 'w+');
    show(fwrite($f, "one\ntwo\r\nthree\n"), fwrite($f, 'xyz', 0), ftell($f), feof($f), rewind($f));
    show(fgets($f), ftell($f), fgets($f, 3), fgetc($f), fgets($f), fgets($f), feof($f), fgets($f), feof($f), fgetc($f), fread($f, 4));
    show(fseek($f, -6, SEEK_END), feof($f), fread($f, 6), feof($f), fread($f, 1), feof($f));
    show(fseek($f, 2), fread($f, 100), feof($f), fseek($f, 1), fgetc($f), fwrite($f, 'E'), ftell($f), fseek($f, 2, SEEK_CUR), fgets($f));
    show(stream_get_contents($f, null, 0), stream_get_contents($f, 3, 4), stream_get_contents($f, 0), fseek($f, 20), fwrite($f, '!'), fstat($f)['size']);
    show(ftruncate($f, 7), ftell($f), rewind($f), stream_get_line($f, 0, "\n"), stream_get_line($f, 2), stream_get_line($f, 9, 'zz'), stream_get_line($f, 9));
    show(ftruncate($f, 9), rewind($f), fpassthru($f), rewind($f), fflush($f), flock($f, LOCK_EX), stream_supports_lock($f), stream_isatty($f), stream_is_local($f));
    show(stream_get_meta_data($f), stream_set_blocking($f, true), stream_set_timeout($f, 1), stream_set_write_buffer($f, 0), stream_set_chunk_size($f, 10));
    show(fclose($f));
}
echo "-- modes\n";
foreach (['r', 'r+', 'w', 'a', 'a+', 'c', 'c+', 'x', 'rw', 'wb+'] as $mode) {
    file_put_contents('m', 'abc');
    if ($f = fopen('m', $mode)) show($mode, ftell($f), fwrite($f, 'Z'), ftell($f), rewind($f), fread($f, 9), feof($f), ftruncate($f, 3), file_get_contents('m'));
    $f = fopen('php://memory', $mode);
    show(fwrite($f, 'ab'), rewind($f), fwrite($f, 'Z'), stream_get_contents($f, -1, 0), stream_get_meta_data($f)['mode']);
}
$f = fopen('m', 'r');
attempt(fn() => fopen('m', 'q'), fn() => fopen('', 'r'), fn() => fopen("a\0b", 'r'), fn() => fopen('none/x', 'w'), fn() => fopen('.', 'w'),
    fn() => fread(fopen('.', 'r'), 1), fn() => fopen('nope://x', 'r'), fn() => fopen('php://nope', 'r'), fn() => fopen('file://host/x', 'r'),
    fn() => fread($f, 0), fn() => fgets($f, 0), fn() => fgets($f, 1), fn() => ftruncate($f, -1), fn() => fseek($f, -1), fn() => flock($f, 0),
    fn() => stream_get_line($f, -1), fn() => stream_get_contents($f, -2), fn() => fsync($f), fn() => fsync(fopen('php://memory', 'r')));
echo "-- formats\n";
$f = fopen('php://memory', 'w+');
show(fprintf($f, "%s %03d\n", 'a', 7), vfprintf($f, "%s %.1f\n", ['b', 2]), rewind($f), fscanf($f, '%s %d'), fscanf($f, '%s %f', $s, $x), $s, $x, fscanf($f, '%s'));
attempt(fn() => fprintf($f, '%d %d', 1), fn() => vfprintf($f, '%d', []));
echo "-- output\n";
ob_start();
echo "buffered\n";
fwrite(STDOUT, "direct\n");
file_put_contents('php://output', "through the buffer\n");
file_put_contents('php://stdout', "direct too\n");
echo strtoupper(ob_get_clean());
show(stream_get_meta_data(fopen('php://output', 'w')), file_get_contents('php://input'));
echo "-- data\n";
foreach (['data:,a%20b+c', 'data://text/plain;base64,SGk=', 'data:text/html;charset=x,<b>', 'data:x', 'data:;base64,#', 'data:plain,x', 'data:a/b;c,x'] as $url) {
    if ($f = fopen($url, 'r')) show(stream_get_meta_data($f), fread($f, 99), fwrite($f, 'x'));
}
echo "-- long\n";
$f = tmpfile();
for ($i = 0; $i < 300; $i++) fwrite($f, str_repeat(chr(97 + $i % 26), $i * 97) . "<>\n");
rewind($f);
for ($sum = 0; ($line = fgets($f)) !== false;) $sum = crc32($sum . $line);
rewind($f);
for ($count = 0; ($record = stream_get_line($f, 100000, "<>\n")) !== false;) $count += strlen($record);
$copy = fopen('php://temp', 'w+');
show($sum, $count, stream_copy_to_stream($f, $copy, null, 5), stream_copy_to_stream($f, $copy, 10, 1), md5(stream_get_contents($copy, null, 0)));
$path = stream_get_meta_data($f)['uri'];
show(file_exists($path), $f = null, file_exists($path));
echo "-- locks\n";
[$a, $b] = [fopen('m', 'r'), fopen('m', 'r')];
show(flock($a, LOCK_SH), flock($b, LOCK_EX | LOCK_NB, $busy), $busy, flock($b, LOCK_SH | LOCK_NB, $busy), $busy, $a = null, flock($b, LOCK_EX | LOCK_NB));
echo "-- contexts\n";
$context = stream_context_create(['http' => ['method' => 'GET']], ['notification' => 'strlen']);
show(stream_context_set_option($context, 'a', 'b', 1), stream_context_set_options($context, ['a' => ['c' => 2]]), stream_context_get_params($context), stream_context_get_options($b));
attempt(fn() => stream_context_create(['a' => 1]), fn() => stream_context_set_option($context, 'a', 'b'), fn() => stream_context_set_option($context, ['a' => []]));
