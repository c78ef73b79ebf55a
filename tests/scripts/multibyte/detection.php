<?php
// mb_detect_encoding chooses among candidates that are all valid as PHP does.

$words = ['naïve café', 'Łódź', 'Kāinga whānau', 'Привет', 'Ελλάδα', 'Việt Nam', '東京タワー', '🎉 done', 'ok', "\u{feff}a"];
$lists = [['UTF-8', 'ISO-8859-1'], ['ISO-8859-1', 'UTF-8'], ['ASCII', 'UTF-8', 'UTF-16', 'UTF-16LE'], ['UTF-8', 'SJIS']];
foreach ($words as $word) {
    echo $word, ': ', implode(' ', array_map(fn ($list) => mb_detect_encoding($word, $list, true), $lists)), "\n";
}

$texts = ['ISO-8859-2' => 'Zażółć gęślą', 'KOI8-R' => 'Привет, как дела', 'SJIS' => '東京へ行きます', 'CP936' => '中文',
    'EUC-JP' => '東京へ行きます', 'UHC' => '한국어', 'JIS' => '東京'];
$lists = [null, ['UTF-8', 'ISO-8859-1', 'ISO-8859-2', 'KOI8-R'], 'JIS,EUC-JP,SJIS,UHC', ['UTF-8', 'BIG-5', 'CP936'], ['UTF-8']];
foreach ($texts as $encoding => $text) {
    $bytes = mb_convert_encoding($text, $encoding, 'UTF-8');
    echo $encoding, ':';
    foreach ($lists as $list) {
        echo ' ', mb_detect_encoding($bytes, $list), '/', mb_detect_encoding($bytes, $list, true) ?: '-';
    }
    echo "\n";
}
var_dump(mb_detect_encoding('plain', ['BASE64', '8bit', 'ASCII']));
