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

$text = 'Añb日本語😀ß end';
foreach (['UTF-8', 'UTF-16LE', 'UTF-32BE', 'GB18030'] as $encoding) {
    $to = fn($string) => mb_convert_encoding($string, $encoding, 'UTF-8');
    $from = fn($string) => mb_convert_encoding($string, 'UTF-8', $encoding);
    $bytes = $to($text);
    show(
        fn() => [mb_strlen($bytes, $encoding), mb_strwidth($bytes, $encoding), $from(mb_str_split($bytes, 5, $encoding))],
        fn() => array_map(fn($range) => $from(mb_substr($bytes, ...$range, encoding: $encoding)), [[0, 2], [3], [-5, 2], [2, -3], [40], [-40, 1]]),
        fn() => [mb_strpos($bytes, $to('本'), 0, $encoding), mb_strripos($bytes, $to('N'), -2, $encoding)],
        fn() => $from([mb_strcut($bytes, 4, 9, $encoding), mb_strtoupper($bytes, $encoding), mb_str_pad($bytes, 17, $to('é-'), STR_PAD_BOTH, $encoding)]),
    );
}
show(
    fn() => [mb_strlen("a\xff\xe2\x82b"), mb_substr("a\xff\xe2\x82b", 1, 3), mb_strlen('é', '8bit'), array_map('bin2hex', mb_str_split("a\xff\xe2\x82bc"))],
    fn() => mb_substr(str_repeat('é日a', 50), 97, 4),
    fn() => [mb_strpos($text, ''), mb_strrpos($text, ''), mb_strpos($text, 'n', -3), mb_strrpos('ababab', 'ab', -3), mb_stripos('ÀÉÎ', 'î')],
    fn() => [mb_strstr($text, '本'), mb_stristr($text, 'Ñ', true), mb_strrchr('a/é/b', '/'), mb_strrichr('aÉbéc', 'É', true), mb_strstr($text, 'x')],
    fn() => mb_strpos($text, 'a', 13),
    fn() => [mb_substr_count('ééé', 'éé'), mb_ord('€'), mb_ord("\xff"), mb_ord('?'), mb_ord("\x80", 'Windows-1252'), mb_chr(0x1F600), mb_chr(0xD800), mb_chr(0x100, 'latin1')],
    fn() => [mb_strimwidth($text, 0, 8, '…'), mb_strimwidth($text, 3, 5), mb_strimwidth('abc', 0, 1, '...'), mb_strimwidth('abc', -2, 9, '.')],
    fn() => [mb_trim("\u{3000} é\u{a0}\n"), mb_ltrim('ééa', 'é'), mb_rtrim('aéb', 'bé'), mb_trim(' a ', ''), mb_ucfirst('ǆa'), mb_lcfirst('ÉÉ')],
    fn() => mb_strimwidth('abc', 4, 1),
    fn() => mb_substr_count('a', ''),
    fn() => mb_str_split('a', 0),
    fn() => mb_str_pad('a', 4, ''),
    fn() => mb_ord(''),
    fn() => mb_chr(65, 'UTF-7'),
    fn() => mb_strlen('a', 'nonsense'),
    fn() => mb_convert_case('a', 9),
);
foreach (range(MB_CASE_UPPER, MB_CASE_FOLD_SIMPLE) as $mode) {
    echo mb_convert_case("ßtraße ΟΔΟΣ ǆen İı o'neil l’été ﬁn ᾳ 3rd a-b ẞ ſ", $mode), "\n";
}
