<?php
// Encodings that the web treats as one differ in PHP, and mbstring's differ from iconv's.

foreach (['〜', '～', '−', '－', '①', '髙', '¥', '\\', '‖', '¢', '東', 'ｱ', '丂'] as $character) {
    echo $character;
    foreach (['SJIS', 'SJIS-win', 'CP932', 'EUC-JP', 'eucJP-win', 'ISO-2022-JP', 'JIS', 'ISO-2022-JP-MS'] as $encoding) {
        $bytes = mb_convert_encoding($character, $encoding, 'UTF-8');
        echo ' ', bin2hex($bytes), mb_convert_encoding($bytes, 'UTF-8', $encoding) === $character ? '=' : '!';
    }
    echo "\n";
}

// Every character of the basic plane, there and back.
$plane = implode(array_map('mb_chr', [...range(0x20, 0xD7FF), ...range(0xE000, 0xFFFD)]));
$encodings = ['SJIS', 'CP932', 'EUC-JP', 'CP51932', 'EUC-CN', 'CP936', 'GB18030', 'GB18030-2022', 'BIG-5', 'CP950', 'EUC-TW',
    'EUC-KR', 'UHC', 'JIS', 'CP50221', 'ArmSCII-8', 'UTF7-IMAP'];
foreach ($encodings as $encoding) {
    $bytes = mb_convert_encoding($plane, $encoding, 'UTF-8');
    printf("mbstring %s %08x %08x\n", $encoding, crc32($bytes), crc32(mb_convert_encoding($bytes, 'UTF-8', $encoding)));
}
foreach (['SJIS', 'CP932', 'EUC-JP', 'GB2312', 'GBK', 'BIG5', 'EUC-KR', 'CP949', 'ISO-2022-JP', 'CP1258', 'CP852'] as $encoding) {
    $bytes = iconv('UTF-8', "$encoding//IGNORE", $plane);
    printf("iconv %s %08x %08x\n", $encoding, crc32($bytes), crc32(iconv($encoding, 'UTF-8', $bytes)));
}

// How much an invalid sequence swallows.
foreach (['SJIS', 'EUC-JP', 'BIG-5', 'GB18030', 'UHC'] as $encoding) {
    echo $encoding;
    foreach (["\x81 a", "\x8f\xa1 a", "\xc8 a", "\x81\x30\x81 a", "a\xe0"] as $bytes) {
        echo ' ', json_encode(mb_convert_encoding($bytes, 'UTF-8', $encoding));
    }
    echo "\n";
}
var_dump(mb_check_encoding("\e\$B0!", 'ISO-2022-JP'), mb_check_encoding("\e\$B0!\e(B", 'ISO-2022-JP'));
var_dump(mb_check_encoding("\e(I1\e(B", 'ISO-2022-JP'), mb_check_encoding("\e(I1\e(B", 'JIS'));

// Width goes by East Asian Width alone, even for marks that combine.
echo implode(' ', array_map('mb_strwidth', ["か\u{3099}", "\u{302a}", "\u{3164}", "\u{17a4}", '😀', $plane])), "\n";

foreach (['ASCII', 'ISO-8859-1', 'CP1252'] as $encoding) {
    echo bin2hex(iconv('UTF-8', "$encoding//TRANSLIT", 'ćʼ‘Œ’ ™ ½ ﬁ ㎏ Ａ')), "\n";
}
