<?php
function show(callable ...$cases) {
    foreach ($cases as $case) {
        try {
            echo json_encode($case(), JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES | JSON_PRESERVE_ZERO_FRACTION | JSON_THROW_ON_ERROR), "\n";
        } catch (Throwable $error) {
            echo $error::class, ': ', $error->getMessage(), "\n";
        }
    }
}

$samples = [
    'ISO-8859-1' => 'déjà €', 'ISO-8859-2' => 'łódź', 'ISO-8859-9' => 'ğış€', 'ISO-8859-15' => '€œ', 'Windows-1252' => '“€”',
    'Windows-1251' => 'Привет', 'KOI8-R' => 'Привет', 'CP866' => 'Привет', 'CP850' => 'Ça░', 'SJIS' => '日本語ｱ', 'EUC-JP' => '日本語😀',
    'ISO-2022-JP' => 'a日本語', 'BIG-5' => '中文', 'GBK' => '中文', 'EUC-KR' => '한국어', 'UTF-7' => 'a+é b日-', 'UTF-16' => 'a😀',
    'UCS-2LE' => 'a😀', 'UTF-32' => 'a😀', 'ASCII' => 'né',
];
foreach ($samples as $encoding => $text) {
    $bytes = mb_convert_encoding($text, $encoding, 'UTF-8');
    echo $encoding, ' ', bin2hex($bytes), ' ', mb_convert_encoding($bytes, 'UTF-8', $encoding), ' ', mb_strlen($bytes, $encoding), "\n";
}
foreach (['none', 'long', 'entity', 0xFFFD, 63] as $substitute) {
    mb_substitute_character($substitute);
    show(fn() => [mb_substitute_character(), mb_convert_encoding("a€\xff", 'ASCII'), mb_scrub("a\xf0\x9f\x98b\xc0\x80")]);
}
$map = [0x80, 0x10FFFF, 0, 0x1FFFFF];
show(
    fn() => mb_convert_encoding("\xff\xfea\0\x3d\xd8", 'UTF-8', 'UTF-16'),
    fn() => [mb_convert_encoding('<é日>', 'HTML-ENTITIES'), mb_convert_encoding('&eacute;&#26085;&lt;&x;', 'UTF-8', 'HTML-ENTITIES')],
    fn() => mb_convert_encoding(["cl\xe9" => ["\xe9", 1, null]], 'UTF-8', 'latin1'),
    fn() => [mb_check_encoding('é'), mb_check_encoding("\xed\xa0\x80"), mb_check_encoding(['a' => ["\xff"]]), mb_check_encoding('é', 'ASCII'), mb_check_encoding("\x82", 'SJIS')],
    fn() => [mb_detect_encoding('abc'), mb_detect_encoding('é'), mb_detect_encoding("\xe9"), mb_detect_encoding("\xe9", null, true), mb_detect_encoding('')],
    fn() => [mb_detect_encoding("caf\xe9 x", 'UTF-8'), mb_detect_encoding("caf\xe9", 'UTF-8', true), mb_detect_encoding("caf\xe9 x", 'UTF-8, ISO-8859-1'), mb_detect_encoding('café', ['ISO-8859-1', 'UTF-8'])],
    fn() => [mb_detect_encoding("\x93\xfa\x96\x7b\x8c\xea\x82\xc5\x82\xb7", 'UTF-8,EUC-JP,SJIS'), mb_detect_encoding('日本語', 'SJIS,UTF-8,ISO-8859-1')],
    fn() => mb_detect_encoding('a', 'UTF-8,what'),
    fn() => mb_detect_encoding('😀', 'ASCII,UTF-8,Windows-1252'),
    fn() => mb_detect_encoding('a', []),
    fn() => [mb_encode_numericentity('aé😀', $map), mb_encode_numericentity('é', $map, null, true), mb_decode_numericentity('&#233;&#xE9 &#65;&#;', $map)],
    fn() => mb_encode_numericentity('a', [1]),
    function () {
        [$text, $list, $object] = ["\xe9", [["\xe8"]], (object) ['name' => "\xe0"]];
        return [mb_convert_variables('UTF-8', 'UTF-8,ISO-8859-1', $text, $list, $object), $text, $list, $object];
    },
    fn() => [mb_parse_str('a=%C3%A9&b[]=1', $fields), $fields],
    fn() => [mb_internal_encoding(), mb_internal_encoding('latin1'), mb_strlen('é'), mb_internal_encoding(), mb_internal_encoding('utf8')],
    fn() => [mb_detect_order(), mb_detect_order('UTF-8, SJIS'), mb_get_info('detect_order'), mb_language(), mb_language('en'), mb_language(), mb_http_output(), mb_http_input('G')],
    fn() => [mb_preferred_mime_name('sjis'), mb_encoding_aliases('latin1'), in_array('UTF-16LE', mb_list_encodings())],
    fn() => mb_substitute_character('?'),
    fn() => [bin2hex(utf8_decode('é€')), utf8_encode("\xe9")],
);
