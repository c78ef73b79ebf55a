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

$text = 'ｶﾞｷﾊﾟｳﾞｰ｡ ａＢ１！　aB1!"~ がぱっゐ、ガパヴヶー￥’';
foreach (['KV', 'K', 'HV', 'k', 'h', 'c', 'C', 'as', 'AS', 'rN', 'Rn', 'M', 'm', 'x', 'Aa', 'KH'] as $mode) {
    show(fn() => mb_convert_kana($text, $mode));
}
