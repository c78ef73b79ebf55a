<?php
$text = "e\u{301}\u{1F468}\u{200D}\u{1F469}\u{200D}\u{1F467}\u{1F1E9}\u{1F1EA}a\r\nÄb";
echo json_encode([
    grapheme_strlen($text), grapheme_substr($text, 1, 2), grapheme_substr($text, -2), grapheme_strpos($text, 'b'), grapheme_stripos($text, 'ä'),
    grapheme_strrpos($text, 'a'), grapheme_strstr('xÄy', 'Ä'), grapheme_str_split($text, 3), grapheme_strpos($text, 'e'),
    grapheme_extract($text, 5, GRAPHEME_EXTR_MAXBYTES, 0, $next), $next, grapheme_strlen("\xff"), grapheme_levenshtein("e\u{301}a", 'eb'),
]), "\n";
foreach ([Normalizer::NFC, Normalizer::NFD, Normalizer::NFKC, Normalizer::NFKD] as $form) {
    echo json_encode([Normalizer::normalize("Å\u{212B}ﬁe\u{301}한", $form), Normalizer::isNormalized('é', $form)]), "\n";
}
var_dump(normalizer_normalize("\xff"));
