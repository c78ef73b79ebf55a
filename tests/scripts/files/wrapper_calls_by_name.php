<?php
// The calls that a wrapper gets from each function that takes a name.
require __DIR__ . '/logging_wrapper.inc';

$readers = [
    'file_get_contents', 'file', 'readfile', 'md5_file', 'sha1_file', 'get_meta_tags', 'php_strip_whitespace',
    'parse_ini_file', 'highlight_file',
];
foreach ($readers as $function) {
    $read = fn($name) => fn() => gettype($function("log://$name"));
    trace_calls([$function => $read('ini'), 'long' => $read('long'), 'empty' => $read('empty'), 'absent' => $read('absent')]);
}
trace_calls([
    'offset' => fn() => file_get_contents('log://short', offset: 4),
    'from the end' => fn() => file_get_contents('log://short', offset: -4),
    'before the start' => fn() => file_get_contents('log://short', offset: -400),
    'length' => fn() => file_get_contents('log://short', length: 3),
    'no length' => fn() => file_get_contents('log://short', length: 0),
    'more than there is' => fn() => file_get_contents('log://short', length: 300),
    'far more' => fn() => file_get_contents('log://short', length: 300000),
    'searching' => fn() => file_get_contents('log://short', true),
    'no default context' => fn() => file('log://short', FILE_NO_DEFAULT_CONTEXT),
    'hash_file' => fn() => hash_file('crc32b', 'log://long'),
    'hash_hmac_file' => fn() => hash_hmac_file('md5', 'log://short', 'key'),
    'hash_update_file' => fn() => hash_update_file(hash_init('md5'), 'log://short'),
    'put' => fn() => file_put_contents('log://new', 'text'),
    'put nothing' => fn() => file_put_contents('log://new', ''),
    'put much' => fn() => file_put_contents('log://new', str_repeat('x', 20000)),
    'put pieces' => fn() => file_put_contents('log://new', ['a', '', 5]),
    'put a stream' => fn() => file_put_contents('log://new', fopen('log://long', 'r')),
    'append' => fn() => file_put_contents('log://short', 'text', FILE_APPEND),
    'lock' => fn() => file_put_contents('log://short', 'text', LOCK_EX),
    'lock and append' => fn() => file_put_contents('log://short', 'text', LOCK_EX | FILE_APPEND),
    'error_log' => fn() => error_log('text', 3, 'log://new'),
    'copy' => fn() => copy('log://long', 'log://new'),
    'copy over' => fn() => copy('log://short', 'log://empty'),
    'copy nothing' => fn() => copy('log://empty', 'log://new'),
    'copy to itself' => fn() => copy('log://short', 'log://short'),
    'copy absent' => fn() => copy('log://absent', 'log://new'),
    'copy a folder' => fn() => copy('log://folder', 'log://new'),
    'rename' => fn() => rename('log://short', 'log://new'),
    'unlink' => fn() => unlink('log://short'),
    'mkdir' => fn() => [mkdir('log://a'), mkdir('log://a/b', 0700, true), rmdir('log://a')],
    'touch' => fn() => [touch('log://a'), touch('log://a', 1), touch('log://a', 1, 2)],
    'owners' => fn() => [chmod('log://a', 0600), chown('log://a', 1), chown('log://a', 'x'), lchgrp('log://a', 'y')],
    'scandir' => fn() => scandir('log://folder'),
    'opendir' => function () {
        $folder = opendir('log://folder');
        return [readdir($folder), rewinddir($folder), rewind($folder), readdir($folder), closedir($folder)];
    },
    'opendir absent' => fn() => opendir('log://absent'),
    'realpath' => fn() => [realpath('log://short'), glob('log://*'), stream_resolve_include_path('log://short')],
]);

$questions = [
    'file_exists', 'is_file', 'is_dir', 'is_link', 'is_readable', 'is_writable', 'is_executable', 'filesize', 'filemtime',
    'fileperms', 'filetype', 'stat', 'lstat',
];
foreach ($questions as $function) {
    trace_calls([$function => fn() => [(bool) $function('log://short'), (bool) $function('log://short'), $function('log://no')]]);
}
trace_calls([
    'the last name is remembered' => fn() => [is_file('log://short'), is_file('log://long'), is_file('log://short')],
    'a failure is not' => fn() => [is_file('log://short'), is_file('log://no'), is_file('log://no'), is_file('log://short')],
    'what is no link' => fn() => [is_link('log://short'), is_file('log://short')],
    'clearstatcache' => fn() => [is_file('log://short'), clearstatcache(), is_file('log://short')],
    'a local file between' => fn() => [is_file('log://short'), is_file(__FILE__), is_file('log://short')],
    'SplFileInfo' => fn() => [($file = new SplFileInfo('log://short'))->isFile(), $file->getSize(), $file->getType()],
    'SplFileObject' => fn() => iterator_to_array(new SplFileObject('log://short')),
    'SplFileObject writes' => fn() => [($file = new SplFileObject('log://new', 'w'))->fwrite('a'), $file->ftruncate(0)],
    'DirectoryIterator' => fn() => array_keys(iterator_to_array(new FilesystemIterator('log://folder'))),
    'hasChildren' => fn() => [($all = new RecursiveDirectoryIterator('log://folder'))->seek(2), $all->hasChildren()],
    'php://filter' => fn() => file_get_contents('php://filter/read=string.rot13/resource=log://short'),
    'php://filter absent' => fn() => file_get_contents('php://filter/read=string.rot13/resource=log://absent'),
]);

// Once an exception is on its way, a function that opened the stream itself makes no more calls.
class Throwing extends Logged {
    function stream_read() { throw new Exception('unreadable'); }
    function dir_readdir() { throw new Exception('unlistable'); }
}
stream_wrapper_unregister('log');
stream_wrapper_register('log', Throwing::class);
trace_calls([
    'file_get_contents' => fn() => file_get_contents('log://short'),
    'copy' => fn() => copy('log://short', 'log://new'),
    'include' => fn() => include 'log://code',
    'scandir' => fn() => scandir('log://folder'),
    'another case' => fn() => [is_file('LOG://short'), stream_wrapper_register('LOG', Logged::class)],
]);
