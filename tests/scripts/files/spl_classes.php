<?php
require __DIR__ . '/support.inc';
$root = realpath(enter_scratch());
mkdir('tree/sub/deep', 0777, true);
foreach (['tree/a.txt' => "one\n\ntwo\r\n", 'tree/b.tar.gz' => '', 'tree/sub/c.csv' => "a,\"b\nc\"\n\n1;2\n", 'tree/sub/deep/d' => 'x'] as $name => $text) file_put_contents($name, $text);
symlink('sub', 'tree/link');

foreach (['tree/b.tar.gz', 'tree/sub//', '/top', 'plain', '/', '', 'a//b', '.hidden'] as $name) {
    $info = new SplFileInfo($name);
    show("$info", $info->getPath(), $info->getFilename(), $info->getBasename('.gz'), $info->getExtension(), (string) $info->getPathInfo(), $info->getFileInfo()->getFilename());
}
$info = new SplFileInfo('tree/a.txt');
show($info->getSize(), $info->getType(), $info->getPerms(), $info->isFile(), $info->isDir(), $info->isLink(), $info->isReadable(), $info->getRealPath() === "$root/tree/a.txt", $info->getMTime() === filemtime($info), (new SplFileInfo('tree/link'))->getLinkTarget());
class Named extends SplFileInfo { function __construct($name) { parent::__construct("$name!"); } }
class Lazy extends SplFileInfo { function __construct() {} }
class Shouting extends SplFileObject { function getCurrentLine(): string { return strtoupper($this->fgets()); } }
class Unopened extends SplFileObject { function __construct() {} }
$none = new SplFileInfo('none');
attempt(fn() => $none->getSize(), fn() => $none->getType(), fn() => $none->getRealPath(), fn() => $none->getLinkTarget(), fn() => $none->openFile(), fn() => serialize($none), fn() => (string) clone $none,
    fn() => $info->setInfoClass('stdClass'), fn() => $info->getFileInfo('stdClass'), fn() => $info->getPathInfo('stdClass'), fn() => $info->setFileClass('Named'), fn() => (string) $info->getFileInfo('Named'),
    fn() => (new Lazy)->getFilename(), fn() => (new Lazy)->getPathname(), fn() => (new Unopened)->fgets(), fn() => new SplFileObject('tree'), fn() => new SplFileObject('none'), fn() => new SplFileObject(''),
    fn() => clone $info->openFile(), fn() => new DirectoryIterator('none'), fn() => new DirectoryIterator(''), fn() => (new FilesystemIterator('tree'))->seek(9));
print_r([$info, $info->openFile(), new SplTempFileObject(5), new GlobIterator('tree/*.txt')]);

echo "-- directories\n";
function sorted(iterable $iterator, callable $describe): array {
    $all = [];
    foreach ($iterator as $key => $value) $all[] = $describe($key, $value);
    sort($all);
    return $all;
}
show(sorted(new DirectoryIterator('tree/'), fn($key, $entry) => "$entry {$entry->getPathname()} {$entry->getExtension()} " . (int) $entry->isDot()), sorted(new DirectoryIterator('tree/sub'), fn($key) => $key));
show(sorted(new FilesystemIterator('tree/sub'), fn($key, $entry) => "$key " . $entry::class . " {$entry->getPath()} {$entry->getFilename()}"));
show(sorted($iterator = new FilesystemIterator('tree/sub', FilesystemIterator::KEY_AS_FILENAME | FilesystemIterator::CURRENT_AS_PATHNAME), fn($key, $entry) => "$key $entry"), $iterator->getFlags(), $iterator->getPathname());
foreach ([0, FilesystemIterator::FOLLOW_SYMLINKS] as $flags) {
    $directory = new RecursiveDirectoryIterator('tree', FilesystemIterator::SKIP_DOTS | $flags);
    $directory->setInfoClass('Named');
    $walk = new RecursiveIteratorIterator($directory, RecursiveIteratorIterator::SELF_FIRST);
    show(sorted($walk, fn($key, $entry) => "$entry {$walk->getSubPath()} {$walk->getSubPathname()} {$walk->getDepth()}"));
}
$glob = new GlobIterator('tree/*/*.csv');
show(count($glob), sorted($glob, fn($key, $entry) => "$key {$entry->getPath()} {$entry->getFilename()}"), count(new GlobIterator('no*')));
$first = new DirectoryIterator('tree');
$first->seek(2);
$second = clone $first;
show($second->key(), "$first" === "$second", $first->next(), $second->next(), "$first" === "$second");

echo "-- files\n";
foreach (range(0, 15) as $flags) {
    $file = new SplFileObject($flags & SplFileObject::READ_CSV ? 'tree/sub/c.csv' : 'tree/a.txt');
    $file->setFlags($flags);
    show($flags, iterator_to_array($file), $file->seek(1), $file->key(), $file->current(), $file->seek(99), $file->key(), $file->valid());
}
show(iterator_to_array(new Shouting('tree/a.txt')));
$file = new SplTempFileObject;
show($file->fputcsv(['a b', 1]), $file->setCsvControl(';'), $file->setCsvControl(';', "'", ''), $file->fputcsv(['c d', 2]), $file->fwrite('7 up!', 4), $file->getCsvControl(), $file->ftell(), $file->fstat()['size']);
show($file->rewind(), $file->fgetcsv(',', '"'), $file->fgetcsv(), $file->key(), $file->fscanf('%d %s'), $file->eof(), $file->fseek(1), $file->fread(2), $file->ftruncate(6), $file->fpassthru(), $file->getFilename(), $file->getPath());
show($file->setMaxLineLen(2), $file->getMaxLineLen(), iterator_to_array($file), $file->hasChildren(), $file->getChildren(), $info->openFile()->flock(LOCK_SH));
attempt(fn() => $file->fgets(), fn() => $file->seek(-1), fn() => $file->fread(0), fn() => $file->setCsvControl('ab'), fn() => $file->setMaxLineLen(-1), fn() => (new SplFileObject('php://output', 'w'))->ftruncate(0));

// Random calls: the digest of all their results is PHP's.
mt_srand(3);
$calls = ['current', 'key', 'next', 'valid', 'fgets', 'fgetc', 'fgetcsv', 'rewind', 'eof', '__toString', 'seek'];
for ($i = $digest = 0; $i < 400; $i++) {
    $file = new SplFileObject('tree/sub/c.csv');
    $file->setCsvControl(escape: '');
    $file->setFlags($i % 16);
    for ($log = [$i % 16], $n = 6; $n--;) {
        $call = $calls[mt_rand(0, 10)];
        try { $log[] = [$call, $call === 'seek' ? $file->seek($n) : $file->$call(), $file->key()]; } catch (RuntimeException) { $log[] = $call; }
    }
    $digest = md5($digest . json_encode($log));
    if ($argc > 1) echo json_encode($log), "\n";
}
show($digest);
