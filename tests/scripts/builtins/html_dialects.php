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

foreach ([ENT_HTML401, ENT_XML1, ENT_XHTML, ENT_HTML5] as $type) {
    $flags = ENT_QUOTES | $type;
    show(
        fn() => [htmlentities("fj'é<⃒ ∉\n𝔸", $flags), htmlspecialchars("\x01\x0c\u{85}\u{fdd0}\u{ffff}", $flags | ENT_DISALLOWED)],
        fn() => htmlspecialchars('&apos; &eacute; &nvlt; &#1; &#13; &#xD800; &#x110000; &', $flags | ENT_DISALLOWED, null, false),
        fn() => html_entity_decode('&apos; &eacute; &nvlt; &Aopf; &AMP; &#1; &#12; &#13; &#x85; &#xFFFF;', $flags),
        fn() => [count($table = get_html_translation_table(HTML_ENTITIES, $flags)), md5(serialize($table))],
    );
}
foreach (['ISO-8859-1', 'ISO-8859-15', 'cp1252', 'cp1251', 'KOI8-R', 'SJIS', 'EUC-JP', 'BIG5', 'GB2312', 'latin1'] as $charset) {
    show(fn() => array_map('rawurlencode', [
        htmlentities("<\x80\xa4\xe9\xa1 \x8f\xa0\xff", ENT_SUBSTITUTE, $charset),
        html_entity_decode('&lt;&euro;&eacute;&#x416;', ENT_QUOTES, $charset),
    ]));
}
