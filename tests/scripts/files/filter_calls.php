<?php
// When a filter is called, with what, and what becomes of its answer.
require __DIR__ . '/logging_wrapper.inc';

class Noting extends php_user_filter {
    function filter($in, $out, &$consumed, $closing): int {
        $lengths = [];
        $given = json_encode($consumed);
        while ($bucket = stream_bucket_make_writeable($in)) {
            $lengths[] = $bucket->datalen;
            if ($this->params !== 'uncounted') $consumed += $bucket->datalen;
            stream_bucket_append($out, $bucket);
            if ($this->params === 'twice') stream_bucket_append($out, $bucket);
        }
        if ($this->params === 'closes') fclose($this->stream);
        $ended = $this->params === 'asks' && is_resource($this->stream) ? ',' . json_encode(feof($this->stream)) : '';
        Logged::$calls[] = "$this->filtername(" . implode('+', $lengths) . ",$given," . json_encode($closing) . "$ended)";
        return is_int($this->params) ? $this->params : PSFS_PASS_ON;
    }

    function onClose(): void {
        Logged::$calls[] = "$this->filtername closed";
    }
}
stream_filter_register('first', Noting::class);
stream_filter_register('second', Noting::class);

function filtered(string $name, string $mode, array $filters, Closure $action): Closure {
    return function () use ($name, $mode, $filters, $action) {
        if ($name === 'local') file_put_contents($name, Logged::$files['log://long']);
        $file = fopen($name, $mode);
        if ($name === 'local') unlink($name);
        $added = [];
        foreach ($filters as $filter => $parameters) $added[] = stream_filter_append($file, $filter, 0, $parameters);
        return [$action($file, ...$added), fclose($file)];
    };
}

$write = fn($file) => [fwrite($file, 'abcd'), fflush($file), fwrite($file, 'ef'), ftell($file)];
$read = fn($file) => [fread($file, 2), strlen(stream_get_contents($file)), feof($file), fread($file, 1)];
foreach ([PSFS_PASS_ON, PSFS_FEED_ME, PSFS_ERR_FATAL, 7, 'uncounted', 'twice', 'closes', 'asks'] as $behaviour) {
    echo "-- $behaviour\n";
    trace_calls([
        'write' => filtered('log://new', 'w', ['first' => $behaviour, 'second' => null], $write),
        'read' => filtered('log://long', 'r', ['first' => $behaviour, 'second' => null], $read),
        'read a file' => filtered('local', 'r', ['first' => $behaviour], $read),
    ]);
}
echo "-- Other uses\n";
$both = ['first' => null, 'second' => null];
trace_calls([
    'unused' => filtered('log://new', 'w+', $both, fn() => null),
    'unused, to read' => filtered('log://short', 'r', $both, fn() => null),
    'rewind' => filtered('log://short', 'r', $both, fn($file) => [stream_get_contents($file), rewind($file), fgets($file)]),
    'remove the first' => filtered('log://new', 'w', $both, fn($file, $first) => [stream_filter_remove($first), fwrite($file, 'a')]),
    'remove the second' => filtered('log://short', 'r', $both, fn($file, $_, $second) => [fgetc($file), stream_filter_remove($second), fgets($file)]),
    'add after reading' => on('short', 'r', fn($file) => [fgetc($file), (bool) stream_filter_append($file, 'first'), fgets($file)]),
    'add one that fails' => on('short', 'r', fn($file) => [fgetc($file), stream_filter_append($file, 'first', 0, PSFS_ERR_FATAL), fgets($file)]),
    'remove one that fails' => filtered('log://new', 'w', ['first' => PSFS_ERR_FATAL], fn($file, $first) => stream_filter_remove($first)),
    'remove one that holds' => filtered('log://new', 'w', ['convert.base64-encode' => [], 'second' => null], fn($file, $first) => [fwrite($file, 'a'), stream_filter_remove($first)]),
    'base64' => filtered('log://new', 'w', ['convert.base64-encode' => []], $write),
    'rot13' => filtered('log://new', 'w', ['string.rot13' => []], $write),
    'consumed, to write' => filtered('log://new', 'w', ['consumed' => null], $write),
    'consumed, to read' => filtered('log://short', 'r', ['consumed' => null], $read),
    'consumed, removed' => filtered('log://long', 'r', ['consumed' => null], fn($file, $it) => [fgetc($file), stream_filter_remove($it), ftell($file), strlen(fread($file, 9000))]),
    'consumed, of a file' => filtered('local', 'r', ['consumed' => null], $read),
    'parameters that are no array' => on('new', 'w', fn($file) => stream_filter_append($file, 'convert.base64-encode', 0, 5)),
    'unknown' => on('new', 'w', fn($file) => [stream_filter_append($file, 'convert.none'), stream_filter_append($file, 'none'), stream_filter_append($file, 'convert.iconv.a/b'), stream_filter_append($file, 'STRING.ROT13')]),
]);
