<?php
$packer = deflate_init(ZLIB_ENCODING_RAW);
$bomb = '';
for ($piece = 0; $piece < 100; $piece++) {
    $bomb .= deflate_add($packer, str_repeat("\0", 1 << 20), ZLIB_NO_FLUSH);
}
$bomb .= deflate_add($packer, '', ZLIB_FINISH);
ini_set('memory_limit', '16M');
ini_set('display_errors', '0');
register_shutdown_function(function () {
    echo strstr(error_get_last()['message'], ' (', true), "\n";
});
gzinflate($bomb);
