<?php
// The settings of mbstring, iconv and assert act, and follow one another, as in PHP.

set_error_handler(fn ($level, $message) => print "  $message\n");
$changes = [
    ['mbstring.substitute_character', 'none'], ['mbstring.substitute_character', '0x2a'], ['mbstring.language', 'ja'],
    ['mbstring.detect_order', 'nonsense'], ['mbstring.strict_detection', '1'],
    ['default_charset', 'KOI8-R'], ['internal_encoding', 'SJIS'], ['mbstring.internal_encoding', 'EUC-JP'],
    ['internal_encoding', 'UTF-8'], ['mbstring.internal_encoding', ''], ['mbstring.http_output', 'pass'],
    ['iconv.internal_encoding', 'L2'], ['filter.default', 'int'],
];
foreach ($changes as [$name, $value]) {
    echo "$name=$value\n";
    echo '  ', json_encode([
        ini_set($name, $value), ini_get($name), mb_internal_encoding(), mb_http_output(), mb_language(),
        iconv_get_encoding('internal_encoding'), mb_convert_encoding('a€', 'ASCII', 'UTF-8'), mb_detect_encoding("\xff"),
    ]), "\n";
}
ini_restore('mbstring.substitute_character');
var_dump(mb_substitute_character(), ini_get_all('filter', false));

function report($file, $line, $code, $description) {
    echo "  callback: $description\n";
}
foreach (['assert.exception' => '0', 'assert.callback' => 'report', 'assert.warning' => '0', 'assert.active' => '0'] as $name => $value) {
    ini_set($name, $value);
    var_dump(assert(false, 'oops'));
}
assert_options(ASSERT_BAIL, 1);
var_dump(ini_get('assert.bail'));
