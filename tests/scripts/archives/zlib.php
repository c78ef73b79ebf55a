<?php
set_error_handler(fn ($level, $message) => print("warning: $message\n"));
$text = implode("\n", range(1, 5000));
foreach ([gzcompress($text), gzdeflate($text, 1), gzencode($text, 9), zlib_encode($text, ZLIB_ENCODING_RAW, 0)] as $packed) {
    echo md5($packed), ' ', var_export(zlib_decode($packed) === $text, true), "\n";
}
var_dump(gzuncompress('rubbish'), gzinflate(substr(gzdeflate($text), 0, 100)), gzdecode(gzencode($text), 10));

$packer = deflate_init(ZLIB_ENCODING_GZIP);
$unpacker = inflate_init(ZLIB_ENCODING_GZIP);
echo inflate_add($unpacker, deflate_add($packer, 'one ')), inflate_add($unpacker, deflate_add($packer, "two\n", ZLIB_FINISH));

$path = tempnam(sys_get_temp_dir(), 'gz');
file_put_contents("compress.zlib://$path", $text);
$file = gzopen($path, 'r');
gzseek($file, 100);
echo json_encode([gzgets($file), gztell($file), count(gzfile($path)), md5_file($path)]), "\n";
file_put_contents("php://filter/write=zlib.deflate/resource=$path", $text);
var_dump(file_get_contents("php://filter/read=zlib.inflate/resource=$path") === $text);
unlink($path);
