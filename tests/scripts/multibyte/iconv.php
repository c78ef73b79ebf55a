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

$subject = 'Prüfung für eine sehr lange Kopfzeile, die über mehrere Zeilen gefaltet werden muß (日本語)';
show(
    fn() => [bin2hex(iconv('UTF-8', 'ISO-8859-1', 'é')), iconv('CP1250', 'UTF-8', "\xb3"), iconv('CP437', 'UTF-8', "\x82"), bin2hex(iconv('UTF-8', 'UTF-16', 'a'))],
    fn() => [iconv('UTF-8', 'ASCII//TRANSLIT', 'Straße “€” …'), iconv('UTF-8', 'ASCII//IGNORE', 'aéb'), iconv('UTF-8', 'UTF-8//IGNORE', "a\xffb"), iconv('UTF-8', 'ASCII//TRANSLIT//IGNORE', 'Æ日')],
    fn() => iconv('UTF-8', 'ASCII', 'é'),
    fn() => iconv('UTF-8', 'UTF-16LE', "a\xc3"),
    fn() => iconv('UTF-8', 'what', 'a'),
    fn() => [iconv_strlen('aé日'), iconv_substr('aé日b', 1, -1), iconv_strpos('aé日é', 'é', 2), iconv_strrpos('aé日é', 'é'), iconv_strpos('a', '')],
    fn() => iconv_strlen("\xff"),
    fn() => iconv_strpos('a', 'a', 2),
    fn() => [iconv_get_encoding(), iconv_get_encoding('what'), iconv_set_encoding('output_encoding', 'latin1'), iconv_get_encoding('output_encoding')],
    fn() => [mb_encode_mimeheader('plain words'), mb_encode_mimeheader('Re: été'), mb_encode_mimeheader('été x', 'ISO-8859-1', 'Q')],
    fn() => mb_encode_mimeheader("Subject: $subject"),
    fn() => mb_encode_mimeheader($subject, 'UTF-8', 'Q', "\n", 9),
    fn() => mb_decode_mimeheader(mb_encode_mimeheader("Subject: $subject")),
    fn() => iconv_mime_encode('Subject', 'été'),
    fn() => iconv_mime_encode('Subject', 'été (x)', ['scheme' => 'Q', 'output-charset' => 'ISO-8859-1']),
    fn() => iconv_mime_decode(iconv_mime_encode('Subject', $subject)),
    fn() => iconv_mime_decode_headers("A: =?ISO-8859-1?Q?=E9_t?=\r\n =?UTF-8?B?w6k=?= x\r\nB: 1\r\nB: 2\r\n\r\nC: body"),
);
