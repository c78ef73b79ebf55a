<?php
// The calls that a wrapper gets from `include`, and from searches of `include_path`.
require __DIR__ . '/logging_wrapper.inc';

trace_calls([
    'include' => fn() => include 'log://code',
    'again, once' => fn() => include_once 'log://code',
    'require_once' => fn() => [require_once 'log://long', require_once 'log://long'],
    'empty' => fn() => include 'log://empty',
    'through a filter' => fn() => include 'php://filter/read=string.tolower/resource=log://code',
]);
trace_calls(['no size' => fn() => include 'log://long'], ['stream_stat' => false]);
trace_calls(['too small a size' => fn() => include 'log://code'], ['stream_stat' => ['size' => 5]]);
trace_calls(['too large a size' => fn() => include 'log://code'], ['stream_stat' => ['size' => 500]]);

set_include_path('log://first:log://second');
trace_calls([
    'absent' => fn() => include 'log://absent',
    'searched' => function () {
        Logged::$files['log://second/a.php'] = '<?php return __FILE__;';
        return [include 'a.php', include_once 'a.php', stream_resolve_include_path('a.php'), file_get_contents('a.php', true)];
    },
    'searched once' => function () {
        Logged::$files['log://second/b.php'] = '<?php return __FILE__;';
        return include_once 'b.php';
    },
    'beside the includer' => function () {
        Logged::$files = ['log://lib/c.php' => '<?php return include "d.php";', 'log://lib/d.php' => '<?php return __DIR__;'];
        return include 'log://lib/c.php';
    },
    'nowhere' => fn() => include_once 'absent.php',
    'not searched' => fn() => include './absent.php',
    'spl_autoload' => function () {
        Logged::$files['log://first/thing.php'] = '<?php class Thing {}';
        spl_autoload('Thing');
        return class_exists('Thing', false);
    },
]);

// A wrapper may say which file it has opened.
class Renaming extends Logged {
    function stream_open($name, $mode, $options, &$opened) {
        $opened = '/virtual/code.php';
        return $this->__call('stream_open', ['log://code', $mode, $options]);
    }
}
stream_wrapper_register('renaming', Renaming::class);
trace_calls(['opened path' => fn() => [include_once 'renaming://a', include_once 'renaming://b', include 'renaming://c']]);

stream_wrapper_register('remote', Logged::class, STREAM_IS_URL);
trace_calls([
    'a URL' => fn() => include 'remote://code',
    'a filtered URL' => fn() => include 'php://filter/resource=remote://code',
    'data' => fn() => include 'data:,text',
    'memory' => fn() => include 'php://memory',
    'input' => fn() => include 'php://input',
    'stdin' => fn() => include 'php://stdin',
    'unknown' => fn() => include 'unknown://code',
]);

stream_wrapper_unregister('file');
trace_calls(['no files' => fn() => [include '/absent/a', fopen('/absent/a', 'r'), is_file('/absent/a')]]);
stream_wrapper_register('file', Logged::class);
trace_calls([
    'in place of files' => function () {
        Logged::$files['/absent/a'] = '<?php return __FILE__;';
        return [include '/absent/a', include 'file:///absent/a', is_file('file:///absent/a'), unlink('file:///absent/a')];
    },
    'locked' => fn() => file_put_contents('/absent/b', 'text', LOCK_EX),
    'other names' => fn() => [touch('file:///absent/a'), mkdir('file:///absent/a'), (bool) opendir('file:///absent/a')],
]);
