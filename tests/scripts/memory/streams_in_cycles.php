<?php
// PHP keeps such cycles until the script ends, so the expected output is minivm's own.
class Wrapper
{
    public $context;
    public static $last;
    public $owner;
    private string $pending = '';

    function stream_open() { self::$last = $this; return true; }
    function stream_write($data) { $this->pending .= $data; return strlen($data); }
    function stream_flush() { return true; }
    function stream_close() { echo "closed with: $this->pending\n"; }
}

class Log
{
    public $stream;

    function __destruct() { fwrite($this->stream, 'last words'); }
}

class Filter extends php_user_filter
{
    function onClose(): void { echo 'filter of ', $this->params->name, " closed\n"; }
}

stream_wrapper_register('test', Wrapper::class);
$log = new Log;
$log->stream = fopen('test://', 'w');
Wrapper::$last->owner = $log;
Wrapper::$last = null;
gc_collect_cycles();
echo "in use\n";
$seen = WeakReference::create($log);
unset($log);
gc_collect_cycles();
var_dump($seen->get());

stream_filter_register('test', Filter::class);
$owner = (object) ['name' => 'owner', 'stream' => fopen('php://memory', 'r')];
stream_filter_append($owner->stream, 'test', STREAM_FILTER_READ, $owner);
$seen = WeakReference::create($owner);
unset($owner);
gc_collect_cycles();
var_dump($seen->get());

$owner = new stdClass;
$owner->stream = fopen('php://memory', 'r', false, stream_context_create(['app' => ['owner' => $owner]]));
$seen = WeakReference::create($owner);
unset($owner);
gc_collect_cycles();
var_dump($seen->get());
