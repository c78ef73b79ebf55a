<?php
// However a script ends, its streams and their filters are flushed and closed.
require __DIR__ . '/support.inc';
require __DIR__ . '/child.inc';
enter_scratch();

$setup = <<<'PHP'
    class Wrapper {
        public $context;
        function stream_open() { return true; }
        function stream_write($text) { fwrite(STDERR, "write($text) "); return strlen($text); }
        function stream_flush() { error_log("flush"); return true; }
        function stream_close() { error_log("close"); }
        function __destruct() { error_log("destruct"); }
    }
    class Holding extends php_user_filter {
        private string $held = '';
        function filter($in, $out, &$consumed, $closing): int {
            while ($bucket = stream_bucket_make_writeable($in)) $this->held .= $bucket->data;
            if (!$closing) return PSFS_FEED_ME;
            stream_bucket_append($out, stream_bucket_new(STDERR, $this->held));
            return PSFS_PASS_ON;
        }
        function onClose(): void { error_log("onClose"); }
    }
    stream_wrapper_register('wrapper', 'Wrapper');
    stream_filter_register('holding', 'Holding');
    function open_all() {
        $streams = [
            fopen('php://filter/write=convert.base64-encode/resource=encoded', 'w'),
            fopen('php://filter/write=holding/resource=held', 'w'),
            fopen('wrapper://', 'w'),
            popen('cat > piped', 'w'),
        ];
        foreach ($streams as $stream) fwrite($stream, 'abcd');
        return $streams;
    }
    PHP;
$endings = [
    'the end' => '$streams = open_all();',
    'exit' => '$streams = open_all(); exit(3);',
    'an exception' => '$streams = open_all(); throw new Exception;',
    'no memory' => '$streams = open_all(); str_repeat("x", 1 << 30);',
    'no memory in a function' => '(function () { $streams = open_all(); for ($all = [];;) $all[] = str_repeat("x", 100000); })();',
    'a redeclaration' => '$streams = open_all(); eval("function open_all() {}");',
    'with a shutdown function' => 'register_shutdown_function(fn() => error_log("shutdown")); $streams = open_all(); eval("class Wrapper {}");',
    'in a shutdown function' => 'register_shutdown_function(fn() => eval("class Wrapper {}")); $streams = open_all();',
    'standard output' => 'stream_filter_append(STDOUT, "convert.base64-encode"); fwrite(STDOUT, "abcd"); eval("class Wrapper {}");',
];
foreach ($endings as $label => $code) {
    run_php($label, "$setup $code", settings: ['display_errors=0', 'memory_limit=16M']);
    foreach (glob('*') as $name) echo "    $name: ", file_get_contents($name), unlink($name) ? "\n" : '';
}
