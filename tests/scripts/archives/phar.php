<?php
chdir($folder = exec('mktemp -d'));
function run(string ...$arguments): void
{
    global $folder;
    echo str_replace($folder, '.', shell_exec(implode(' ', array_map('escapeshellarg', [PHP_BINARY, '-n', ...$arguments]))) ?? '');
}

file_put_contents('build.php', <<<'PHP'
    <?php
    class Loud { public function __wakeup() { echo "woken\n"; } }
    foreach (['a.phar', 'b.phar.tar', 'c.phar.zip'] as $name) {
        $phar = new Phar($name);
        $phar['main.php'] = '<?php require "lib/twice.php"; require_once __DIR__ . "/lib/../lib/twice.php"; echo twice(21), " ", __FILE__, "\n";';
        $phar['lib/twice.php'] = '<?php function twice($n) { return 2 * $n; }';
        $phar['main.php']->setMetadata([1]);
        $phar->setMetadata(new Loud);
        $phar->setStub('<?php Phar::mapPhar("app"); require "phar://app/main.php"; __HALT_COMPILER();');
    }
    (new Phar('a.phar'))->convertToData(Phar::TAR, Phar::GZ);
    $phar = new Phar('plain.phar');
    $phar['index.php'] = '<?php echo file_get_contents("data.txt"), "\n";';
    $phar['data.txt'] = 'found beside the script';
    $phar->compress(Phar::GZ);
    $phar->compressFiles(Phar::GZ);
    PHP);
run('-d', 'phar.readonly=0', 'build.php');
array_map(run(...), ['a.phar', 'b.phar.tar', 'c.phar.zip', 'plain.phar', 'plain.phar.gz']);

class Loud
{
    public function __wakeup(): void
    {
        echo "woken\n";
    }
}
foreach (['a.phar', 'b.phar.tar', 'c.phar.zip'] as $name) {
    $phar = new Phar($name);
    echo json_encode([scandir("phar://$name"), is_dir("phar://$name/lib"), $phar['main.php']->getMetadata(), $phar->getSignature()['hash_type']]), "\n";
    $phar->getMetadata();
    file_put_contents("altered.$name", str_replace('2 * $n', '3 * $n', file_get_contents($name)));
    try {
        new Phar("altered.$name");
    } catch (UnexpectedValueException $error) {
        echo str_replace($folder, '.', $error->getMessage()), "\n";
    }
}
var_dump(@file_put_contents('phar://a.phar/new', 'x'), ini_set('phar.readonly', '0'));

(new PharData('a.tar.gz'))->extractTo('out');
$data = new PharData('d.tar');
$data['XX/escape'] = 'inside';
unset($data);
// Turns the name into `../escape`, and mends the checksum.
$header = substr_replace(file_get_contents('d.tar'), '..', 0, 2);
$sum = array_sum(unpack('C*', substr_replace(substr($header, 0, 512), '        ', 148, 8)));
file_put_contents('e.tar', substr_replace($header, sprintf("%06o\0 ", $sum), 148, 8));
(new PharData('e.tar'))->extractTo('out/deep');
echo shell_exec('find out -type f | LC_ALL=C sort');
exec('rm -r ' . escapeshellarg($folder));
