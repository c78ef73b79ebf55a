<?php
chdir($folder = exec('mktemp -d'));
$zip = new ZipArchive;
var_dump($zip->open('missing.zip'), $zip->open('a.zip', ZipArchive::CREATE));
file_put_contents('long.txt', str_repeat('long ', 1000));
$zip->addFile('long.txt', 'dir/long.txt');
$zip->addFromString('../../escape.txt', 'inside');
$zip->addFromString('/root/é.txt', 'rooted');
$zip->addFromString('secret', 'hidden');
$zip->setEncryptionName('secret', ZipArchive::EM_AES_256, 'sesame');
$zip->addEmptyDir('empty');
$zip->setArchiveComment('note');
$zip->close();

$zip->open('a.zip');
for ($index = 0; $index < count($zip); $index++) {
    echo json_encode(array_diff_key($zip->statIndex($index), ['mtime' => 0, 'crc' => 0])), "\n";
}
var_dump($zip->comment, $zip->getFromName('secret'), $zip->getStatusString(), $zip->setPassword('sesame'), $zip->getFromName('secret'));
$zip->extractTo('out/deep');
echo shell_exec('find out -type f | LC_ALL=C sort');
$zip->renameName('dir/long.txt', 'moved.txt');
$zip->deleteName('secret');
$zip->close();
echo strlen(file_get_contents('zip://a.zip#moved.txt')), "\n";

file_put_contents('cut.zip', substr(file_get_contents('a.zip'), 0, 100));
var_dump($zip->open('cut.zip') === true);
exec('rm -r ' . escapeshellarg($folder));
