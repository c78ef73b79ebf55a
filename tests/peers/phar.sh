# Builds a compressed tool with a stub of its own and runs it; then opens archives that other programs made.
source "$(dirname "$0")/support/common.bash"
mkdir -p tool/{lib,data}
echo '<?php function shout(string $text): string { return mb_strtoupper($text); }' >tool/lib/shout.php
seq 5000 >tool/data/numbers.txt
cat >tool/main.php <<'PHP'
<?php
require __DIR__ . '/lib/shout.php';
echo shout($argv[1]), ' ', array_sum(file(__DIR__ . '/data/numbers.txt')), ' from ', basename(Phar::running()), "\n";
echo implode(' ', scandir(__DIR__)), "\n";
exit(is_file(__DIR__ . '/missing.php') ? 1 : 7);
PHP
php -d phar.readonly=0 <<'PHP'
<?php
$phar = new Phar('tool.phar');
$phar->startBuffering();
$phar->buildFromDirectory('tool');
$phar->setStub("#!/usr/bin/env php\n<?php Phar::mapPhar('app'); require 'phar://app/main.php'; __HALT_COMPILER();");
$phar->setMetadata(['version' => '1.4']);
$phar->setSignatureAlgorithm(Phar::SHA512);
$phar->stopBuffering();
$phar->compressFiles(Phar::GZ);
PHP
exits 1 grep -q mb_strtoupper tool.phar
chmod +x tool.phar
exits 7 ./tool.phar déjà | tee ran
has ran 'DÉJÀ 12502500 from tool.phar' 'data lib main.php'

# Python lays out a phar by hand: stub, manifest, one deflated file, SHA-256 signature.
python3 - <<'PYTHON'
import hashlib, struct, zlib

code = b'<?php echo "made elsewhere, run as ", basename(__FILE__), "\\n";'
packed = zlib.compress(code)[2:-4]
entry = struct.pack("<I7s6I", 7, b"run.php", len(code), 0, len(packed), zlib.crc32(code), 0x1000 | 0o644, 0)
manifest = struct.pack("<I2s3I", 1, b"\x11\x00", 0x11000, 0, 0) + entry
body = b'<?php require "phar://" . __FILE__ . "/run.php"; __HALT_COMPILER(); ?>\r\n'
body += struct.pack("<I", len(manifest)) + manifest + packed
signature = hashlib.sha256(body).digest() + struct.pack("<I", 3) + b"GBMB"
open("foreign.phar", "wb").write(body + signature)
open("altered.phar", "wb").write(body.replace(b"require", b"include") + signature)
PYTHON
php foreign.phar | grep -x 'made elsewhere, run as run.php'

zip -qr tool.zip tool
tar -czf sources.tar.gz tool
php <<'PHP' | tee read
<?php
$phar = new Phar('tool.phar');
echo json_encode([count($phar), $phar->getMetadata(), $phar->getSignature()['hash_type'], $phar['main.php']->isCompressed()]), "\n";
$phar->extractTo('from_phar/tool');
try { $phar['extra.php'] = ''; } catch (BadMethodCallException $e) { echo $e->getMessage(), "\n"; }
try { new Phar('altered.phar'); } catch (UnexpectedValueException $e) { echo $e->getMessage(), "\n"; }
$tar = new PharData('sources.tar.gz');
$sizes = array_map(fn ($file) => $file->getSize(), iterator_to_array(new RecursiveIteratorIterator($tar)));
ksort($sizes);
print_r($sizes);
$tar->extractTo('from_tar');
$zip = new ZipArchive;
$zip->open('tool.zip');
$zip->extractTo('from_zip');
var_dump(file_get_contents('zip://tool.zip#tool/main.php') === file_get_contents('phar://sources.tar.gz/tool/main.php'));
PHP
has read '[3,{"version":"1.4"},"SHA-512",true]' phar.readonly 'broken signature' 'bool(true)'
for copy in from_phar from_tar from_zip; do diff -r tool "$copy/tool"; done
