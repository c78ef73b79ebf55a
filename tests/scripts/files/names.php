<?php
require __DIR__ . '/support.inc';
$root = realpath(enter_scratch());
show(file_put_contents('a', "1\n\n2\r\n3"), file_put_contents('a', [4, "\n"], FILE_APPEND | LOCK_EX), file_put_contents('b', fopen('a', 'r')), file_put_contents('c', 1.5, LOCK_EX));
foreach ([0, 2, 4, 6] as $flags) show(file('a', $flags));
show(file_get_contents('a', offset: 2, length: 3), file_get_contents('a', offset: -2), file_get_contents("file://$root/c"), readfile('c'), file_get_contents('a', offset: 99));
attempt(fn() => file_get_contents('none'), fn() => @file_get_contents('.'), fn() => file_get_contents('a', length: -1), fn() => file_get_contents('a', offset: -99), fn() => file('a', 8),
    fn() => file('none'), fn() => readfile('none'), fn() => file_put_contents('no/x', ''), fn() => file_put_contents('c', new stdClass), fn() => file_put_contents('php://memory', 'x', LOCK_EX));
show(mkdir('d'), mkdir('d'), mkdir('e/f/g'), mkdir('e/f/g/', 0750, true), mkdir('e/f', 0777, true), mkdir('a/b', 0777, true), decoct(fileperms('e/f')), rmdir('e'), rmdir('a'), rmdir('e/f/g'));
show(copy('a', 'd/a'), copy('a', 'a'), copy('d', 'x'), copy('a', 'd'), copy('none', 'x'), rename('d/a', 'd/z'), rename('none', 'x'), rename('a', 'php://memory'), unlink('none'), unlink('d'), unlink('php://memory'));
show(symlink('a', 'soft'), symlink('a', 'soft'), symlink('gone', 'broken'), link('a', 'hard'), readlink('soft'), readlink('a'), stat('a')['nlink'], fileinode('hard') === fileinode('soft'));
foreach (['a', 'd', 'soft', 'broken', 'none', '', "a\0", 'php://memory'] as $name) {
    show($name, file_exists($name), is_file($name), is_dir($name), is_link($name), is_readable($name), is_writable($name), filetype($name), filesize($name) > 0);
}
show(touch('t', 1000, 2000), filemtime('t'), fileatime('t'), touch('t', 5), clearstatcache(), fileatime('t'), touch('no/t'), chmod('t', 0751), decoct(fileperms('t')), is_executable('t'), is_executable('a'), chmod('none', 0));
show(array_keys(stat('a')), lstat('soft')['size'], stat('none'), lstat('none'), chown('t', fileowner('t')), chgrp('t', filegroup('t')), chown('t', 'no such user'), linkinfo('none'));
show(realpath('d/../soft') === "$root/a", realpath('') === $root, realpath('none'), realpath('broken'), realpath('a/'), chdir('none'), chdir('d'), getcwd() === "$root/d", chdir('..'));
show(umask(077), touch('private'), decoct(fileperms('private')), umask(022), umask(), disk_total_space('.') >= disk_free_space('.'), disk_free_space('none'));
$name = tempnam('d', '/x/pre');
show(dirname($name) === "$root/d", substr(basename($name), 0, 3), strlen(basename($name)), decoct(fileperms($name)), unlink($name), unlink(tempnam('none', '')));
attempt(fn() => touch('t', null, 1), fn() => unlink("a\0"), fn() => rename('a', "\0"), fn() => scandir(''), fn() => scandir('none'), fn() => opendir('a'), fn() => realpath("\0"));
echo "-- directories\n";
touch('.hidden');
show(scandir('.'), scandir('d', SCANDIR_SORT_DESCENDING));
$handle = opendir('d');
for ($names = []; ($name = readdir($handle)) !== false;) $names[] = $name;
sort($names);
show($names, rewinddir($handle), is_string(readdir()), stream_get_meta_data($handle), fclose($handle), closedir($handle));
attempt(fn() => readdir($handle), fn() => readdir(), fn() => readdir(STDIN), fn() => new Directory);
$directory = dir('e/f');
show($directory->path, $directory->handle, is_string($directory->read()), $directory->rewind(), $directory->close());
attempt(fn() => $directory->read(), fn() => serialize($directory));
show(glob('*'), glob('.h*'), glob('?/*', GLOB_MARK), glob('*', GLOB_ONLYDIR), glob('{t,[ab],{d,e}/*}', GLOB_BRACE), glob('no*'), glob('no*', GLOB_NOCHECK), glob('[!a-p]*'), glob('*', 1 << 20), scandir('glob://d/*'));
show(fnmatch('*.t?t', 'a/b.txt'), fnmatch('*.txt', 'a/b.txt', FNM_PATHNAME), fnmatch('*', '.a', FNM_PERIOD), fnmatch('[[:upper:]]\*', 'A*'), fnmatch('A*', 'ab', FNM_CASEFOLD));
$context = hash_init('crc32b');
show(md5_file('a'), sha1_file('a'), hash_file('sha256', 'a'), hash_hmac_file('md5', 'a', 'key'), md5_file('none'), hash_update_file($context, 'a'), hash_update_stream($context, fopen('a', 'r'), 3), hash_final($context));
echo "-- includes\n";
file_put_contents('d/library.php', '<?php return 7;');
set_include_path("$root/d");
show(stream_resolve_include_path('library.php') === "$root/d/library.php", stream_resolve_include_path('none'), file_get_contents('library.php', true), include "file://$root/d/library.php", include_once 'library.php');
