<?php
// The calls that a wrapper gets from each function that takes a stream.
require __DIR__ . '/logging_wrapper.inc';
set_include_path('.');

$writing = [
    'fwrite' => on('new', 'w', fn($file) => [fwrite($file, 'abc'), fwrite($file, ''), ftell($file), fflush($file)]),
    'ftruncate' => on('short', 'r+', fn($file) => ftruncate($file, 2)),
    'flock' => on('short', 'r', fn($file) => [flock($file, LOCK_SH), flock($file, LOCK_EX | LOCK_NB, $busy), $busy, flock($file, LOCK_UN)]),
    'stream_supports_lock' => on('short', 'r', stream_supports_lock(...)),
    'options' => on('short', 'r', fn($file) => [
        stream_set_blocking($file, false), stream_set_timeout($file, 1, 2500000), stream_set_write_buffer($file, 0),
        stream_set_write_buffer($file, 10), stream_set_read_buffer($file, 0), fread($file, 2), stream_set_read_buffer($file, 5),
    ]),
];
$reading = [
    'fread' => on('short', 'r', fn($file) => [feof($file), fread($file, 2), feof($file), fread($file, 99), fread($file, 1), feof($file)]),
    'fgets' => on('short', 'r', fn($file) => [fgets($file), fgets($file, 3), fgets($file), fgets($file), fgets($file)]),
    'fseek' => on('long', 'r', fn($file) => [
        fgetc($file), fseek($file, 5), fseek($file, 5), fgetc($file), fseek($file, 2, SEEK_CUR), fseek($file, -2, SEEK_CUR),
        fseek($file, -1, SEEK_END), ftell($file), fseek($file, -5), ftell($file), rewind($file),
    ]),
    'stream_get_contents' => on('short', 'r', fn($file) => [
        stream_get_contents($file, 2), stream_get_contents($file, 2, 6), stream_get_contents($file, null, 1), stream_get_contents($file),
    ]),
    'fpassthru' => on('long', 'r', fpassthru(...)),
    'fstat' => on('short', 'r', fn($file) => fstat($file)['size'] ?? false),
];
trace_calls($writing + $reading + [
    'fread much' => on('long', 'r', fn($file) => [strlen(fread($file, 10000)), strlen(fread($file, 10)), strlen(fread($file, 10000))]),
    'chunk size' => on('short', 'r+', fn($file) => [stream_set_chunk_size($file, 4), fread($file, 9), fgets($file), fwrite($file, '0123456789')]),
    'chunks of one' => on('short', 'r', fn($file) => [stream_set_chunk_size($file, 1), fread($file, 2), fgets($file)]),
    'fgetcsv' => on('short', 'r', fn($file) => [fgetcsv($file, escape: ''), fgetcsv($file, escape: ''), fscanf($file, '%s')]),
    'stream_get_line' => on('short', 'r', fn($file) => array_map(fn() => stream_get_line($file, 0, ','), [1, 2, 3])),
    'a short record' => on('short', 'r', fn($file) => array_map(fn() => stream_get_line($file, 6), [1, 2, 3, 4])),
    'write after read' => on('short', 'r+', fn($file) => [fgetc($file), fwrite($file, 'X'), fgetc($file), ftell($file)]),
    'append' => on('short', 'a+', fn($file) => [ftell($file), fputcsv($file, [1, 2], escape: ''), fprintf($file, '%d', 5), ftell($file)]),
    'copy' => on('long', 'r', fn($file) => stream_copy_to_stream($file, fopen('log://new', 'w'))),
    'copy a part' => on('long', 'r', fn($file) => stream_copy_to_stream($file, fopen('log://new', 'w'), 9000, 10)),
    'copy from memory' => on('new', 'w', fn($file) => stream_copy_to_stream(fopen('data:,' . str_repeat('x', 20000), 'r'), $file)),
    'hash_update_stream' => on('long', 'r', fn($file) => hash_update_stream(hash_init('md5'), $file)),
    'meta data' => on('short', 'r', fn($file) => array_diff_key(stream_get_meta_data($file), ['wrapper_data' => 0])),
    'fsync' => on('short', 'r', fsync(...)),
    'stream_isatty' => on('short', 'r', stream_isatty(...)),
    'posix_isatty' => on('short', 'r', posix_isatty(...)),
    'stream_select' => on('short', 'r', function ($file) {
        $read = [$file];
        return stream_select($read, $none, $none, 0);
    }),
    'proc_open' => on('short', 'r', fn($file) => proc_open('true', [$file], $pipes)),
    'read filter' => on('long', 'r', fn($file) => [(bool) stream_filter_append($file, 'string.toupper'), fgetc($file), strlen(fread($file, 30000))]),
    'write filter' => on('new', 'w', fn($file) => [(bool) stream_filter_append($file, 'convert.base64-encode'), fwrite($file, 'abcd'), rewind($file)]),
]);

echo "-- A wrapper that lends its descriptor\n";
trace_calls([
    'stream_select' => on('short', 'r', function ($file) {
        $read = [$file];
        return stream_select($read, $none, $none, 0);
    }),
    'proc_open' => on('short', 'r', fn($file) => proc_close(proc_open('read line', [$file], $pipes))),
], ['stream_cast' => fopen(__FILE__, 'r')]);
trace_calls(['no stream' => on('short', 'r', fn($file) => proc_open('true', [$file], $pipes))], ['stream_cast' => 5]);

$methods = ['stream_write', 'stream_truncate', 'stream_lock', 'stream_set_option', 'stream_flush'];
foreach ([false, null, 1] as $answer) {
    echo '-- Writing, with the answer ', json_encode($answer), "\n";
    trace_calls($writing, array_fill_keys($methods, $answer));
}
foreach (['stream_read' => false, 'stream_eof' => false, 'stream_seek' => false, 'stream_tell' => 'x', 'stream_stat' => false] as $method => $answer) {
    echo "-- Reading, with $method giving ", json_encode($answer), "\n";
    trace_calls($reading, [$method => $answer]);
}
echo "-- Answers that are not booleans\n";
trace_calls([
    'feof' => on('short', 'r', feof(...)),
    'fread' => on('short', 'r', fn($file) => [fread($file, 99), feof($file)]),
    'names' => fn() => [unlink('log://a'), mkdir('log://a'), rmdir('log://a'), rename('log://a', 'log://b'), touch('log://a')],
], array_fill_keys(['stream_eof', 'unlink', 'mkdir', 'rmdir', 'rename', 'stream_metadata'], 1));

echo "-- A wrapper that can only open\n";
class Bare {
    public $context;
    function stream_open() { return true; }
    function dir_opendir() { return true; }
}
stream_wrapper_unregister('log');
stream_wrapper_register('log', Bare::class);
trace_calls($writing + $reading + [
    'include' => fn() => include 'log://code',
    'file_get_contents' => fn() => file_get_contents('log://code'),
    'append' => fn() => file_put_contents('log://code', 'a', FILE_APPEND | LOCK_EX),
    'names' => fn() => [unlink('log://a'), mkdir('log://a'), rename('log://a', 'log://b'), touch('log://a'), is_file('log://a')],
    'scandir' => fn() => scandir('log://a'),
    'casts' => on('short', 'r', fn($file) => [stream_isatty($file), proc_open('true', [$file], $pipes)]),
]);
