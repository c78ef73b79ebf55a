<?php
require __DIR__ . '/support.inc';
class Shelf {
    public static array $files = [];
    public $context;
    private string $name;
    private int $at = 0;
    function stream_open($name, $mode, $options, &$opened) {
        echo "<open $name $mode>";
        if ($mode[0] === 'w') self::$files[$name] = '';
        return isset(self::$files[$this->name = $name]);
    }
    function stream_read($count) { $this->at += strlen($piece = substr(self::$files[$this->name], $this->at, $count)); return $piece; }
    function stream_write($data) { echo '<write>'; self::$files[$this->name] .= $data; $this->at += strlen($data); return strlen($data); }
    function stream_eof() { return $this->at >= strlen(self::$files[$this->name]); }
    function stream_seek($offset, $whence) { $this->at = $offset + [0, $this->at, strlen(self::$files[$this->name])][$whence]; return true; }
    function stream_tell() { return $this->at; }
    function stream_flush() { echo '<flush>'; return true; }
    function stream_close() { echo '<close>'; }
    function stream_stat() { return $this->url_stat($this->name, 0); }
    function stream_set_option($option, $first, $second) { return false; }
    function stream_metadata($name, $option, $value) { echo '<', json_encode([$option, $value]), '>'; return true; }
    function url_stat($name, $flags) { return isset(self::$files[$name]) ? ['mode' => 0100666, 'size' => strlen(self::$files[$name])] : false; }
    function unlink($name) { unset(self::$files[$name]); return true; }
    function rename($from, $to) { self::$files[$to] = self::$files[$from]; return $this->unlink($from); }
    function mkdir($name, $mode, $options) { echo "<mkdir $mode $options ", json_encode(stream_context_get_options($this->context)), '>'; return true; }
    function dir_opendir($name, $options) { return true; }
    function dir_readdir() { return isset(array_keys(self::$files)[$this->at]) ? basename(array_keys(self::$files)[$this->at++]) : false; }
    function dir_closedir() { echo '<closedir>'; return true; }
}
class Bare { public $context; function stream_open() { return true; } }
show(stream_wrapper_register('shelf', 'Shelf'), stream_wrapper_register('shelf', 'Shelf'), stream_wrapper_register('a b', 'Shelf'), stream_wrapper_register('bare', 'Bare'), in_array('shelf', stream_get_wrappers()));
show(file_put_contents('shelf://a', "one\ntwo\n"), file('shelf://a'), file_get_contents('shelf://none'), filesize('shelf://a'), is_file('shelf://a'), is_writable('shelf://a'), file_exists('shelf://b'));
$f = fopen('shelf://a', 'r+');
show(fgets($f), feof($f), ftell($f), fread($f, 99), feof($f), fseek($f, -3, SEEK_END), fgetc($f), fstat($f)['size'], stream_get_meta_data($f), fwrite($f, 'x'));
$f = null;
echo "released\n";
show(copy('shelf://a', 'shelf://b'), rename('shelf://b', 'shelf://c'), scandir('shelf://'), unlink('shelf://c'), touch('shelf://a', 1), chmod('shelf://a', 7), chown('shelf://a', 'me'));
show(mkdir('shelf://d', 0700, true, stream_context_create(['shelf' => ['x' => 1]])), rmdir('shelf://d'));
Shelf::$files['shelf://code.php'] = '<?php return __FILE__;';
set_include_path('.');
show(include 'shelf://code.php', include 'shelf://none');
$f = fopen('bare://x', 'r+');
show(@fread($f, 1), fwrite($f, 'x'), fstat($f), ftruncate($f, 0), fflush($f), flock($f, LOCK_SH), unlink('bare://x'), opendir('bare://x'), file_exists('bare://x'));
show(stream_wrapper_unregister('bare'), stream_wrapper_unregister('bare'), stream_wrapper_restore('bare'), stream_wrapper_restore('file'));
Shelf::$files['/virtual'] = 'in place of a file';
show(stream_wrapper_unregister('file'), stream_wrapper_register('file', 'Shelf'), file_get_contents('/virtual'), stream_wrapper_restore('file'), file_exists('/virtual'));

echo "-- filters\n";
class Tally extends php_user_filter {
    private string $held = '';
    function onCreate(): bool { echo "<create $this->filtername ", json_encode($this->params), '>'; return $this->params !== 'refuse'; }
    function onClose(): void { echo '<done>'; }
    function filter($in, $out, &$consumed, $closing): int {
        while ($bucket = stream_bucket_make_writeable($in)) {
            $this->held .= $bucket->data;
            $consumed += $bucket->datalen;
        }
        if (!$closing) return PSFS_FEED_ME;
        stream_bucket_append($out, stream_bucket_new($this->stream, '[' . strrev($this->held) . ']'));
        return PSFS_PASS_ON;
    }
}
show(stream_filter_register('tally.*', 'Tally'), stream_filter_register('tally.*', 'Tally'), in_array('tally.*', stream_get_filters()));
show(file_get_contents('php://filter/read=string.toupper|convert.base64-encode/resource=data:,hello'), file_get_contents('php://filter/convert.base64-decode|tally.x/resource=data:,aGk='));
$f = fopen('php://output', 'w');
$filter = stream_filter_append($f, 'string.rot13');
stream_filter_prepend($f, 'convert.base64-encode');
show(fwrite($f, 'ab'), fwrite($f, 'cd'), stream_filter_remove($filter), fclose($f), $filter);
$f = fopen('php://output', 'w');
show(stream_filter_append($f, 'none'), stream_filter_append($f, 'tally.a', params: 'refuse'), stream_filter_append($f, 'tally.a.b', STREAM_FILTER_WRITE, [1]), fwrite($f, 'abc'), fwrite($f, 'def'), fclose($f));
$f = fopen('data:,one%0Atwo%0A', 'r');
show(fgets($f), stream_filter_append($f, 'string.toupper'), fgets($f));
$f = fopen('php://output', 'w');
stream_filter_append($f, 'convert.base64-encode', STREAM_FILTER_WRITE, ['line-length' => 10, 'line-break-chars' => '|']);
show(fwrite($f, 'some text'), fwrite($f, ' that is broken'), fclose($f), FILE_TEXT);
$f = fopen('data:,' . str_repeat('%C3%A9t%C3%A9,', 3), 'r');
stream_set_chunk_size($f, 4);
stream_filter_append($f, 'convert.iconv.UTF-8/ISO-8859-1');
show(bin2hex(stream_get_contents($f)), file_get_contents('php://filter/convert.iconv.UTF-16.UTF-8/resource=data:,%FF%FEa%00%E9%00'));
attempt(fn() => stream_filter_remove($filter));
$left_open = fopen('shelf://last', 'w');
fwrite($left_open, 'x');
