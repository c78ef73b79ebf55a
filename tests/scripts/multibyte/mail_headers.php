<?php
$subject = 'Re: invoice 2024 for Zoë and 東京, with enough words after it to need a second line';
echo mb_encode_mimeheader($subject, 'UTF-8', 'Q', "\n", 9), "\n";
echo mb_encode_mimeheader($subject, 'ISO-2022-JP', 'B', "\n"), "\n";
echo iconv_mime_encode('Subject', $subject, ['line-break-chars' => "\n"]), "\n";
mb_language('de');
echo mb_encode_mimeheader('Größe'), "\n";

foreach (["=?UTF-8?B?w6k=?=\r\n =?latin1?q?a_=E9?= ", 'a=?UTF-8?B?w6k=?= b', "é\r\n b"] as $header) {
    $modes = array_map(fn ($mode) => @iconv_mime_decode($header, $mode), [0, 1, 2]);
    echo json_encode([mb_decode_mimeheader($header), ...$modes]), "\n";
}
