<?php
function shown(string $bytes): string
{
    return addcslashes($bytes, "\0..\37\177..\377");
}

// Characters that combine, emoji, and shifts between sets.
$text = "a~漢字か゚ｶﾞｱ丂中한☀#\u{20e3}#1🇨🇳\u{f860}0.b";
foreach (preg_grep('/2004|Mobile|MOBILE|mac|^HZ|CP5022/', mb_list_encodings()) as $encoding) {
    $bytes = mb_convert_encoding($text, $encoding, 'UTF-8');
    echo $encoding, ': ', shown($bytes), ' ', mb_convert_encoding($bytes, 'UTF-8', $encoding), "\n";
}
echo shown(mb_convert_encoding('a漢字 한b', 'ISO-2022-KR', 'UTF-8')), "\n";
foreach (['HZ' => "a~~~{VP~}~\nb~x\x80~{V", 'ISO-2022-KR' => "\x0eGQ\x0f\x1b$)Ca"] as $encoding => $bytes) {
    echo mb_convert_encoding($bytes, 'UTF-8', $encoding), "\n";
}
foreach (['UTF-7', 'ISO-2022-JP'] as $encoding) {
    echo shown(mb_strcut(mb_convert_encoding('ab漢字の本c', $encoding), 1, 12, $encoding)), "\n";
}
var_dump(array_map(fn ($bytes) => mb_check_encoding($bytes, 'JIS'), ["\x0e1\x0f", "\x0e1\e(B", "\e(I1\x0f"]));

// A deprecation is not repeated for the same name.
foreach (['BASE64', 'Quoted-Printable', 'UUENCODE'] as $encoding) {
    $bytes = mb_convert_encoding(str_repeat("caf\xe9=\t", 14) . "\n", $encoding, '8bit');
    echo shown($bytes), ' ', mb_strlen($bytes, $encoding), ' ', md5(mb_convert_encoding($bytes, '8bit', $encoding)), "\n";
}

mb_regex_encoding('SJIS');
[$subject, $pattern, $template] = mb_convert_encoding(['表示と能力', '(.)[示力]', '<\1表>'], 'SJIS', 'UTF-8');
echo mb_regex_encoding(), ' ', bin2hex(mb_ereg_replace($pattern, $template, $subject)), "\n";
mb_ereg_search_init($subject, $pattern);
echo json_encode([mb_ereg_search_pos(), mb_ereg_search_pos(), array_map('bin2hex', mb_ereg_search_getregs())]), "\n";
mb_regex_encoding('UTF-8');
foreach (['b' => 'a\{2\}(+', 'g' => '\(a\|b\)\+', 'd' => '(a){2}[[(]', 'n' => 'x*'] as $options => $pattern) {
    echo mb_ereg_replace($pattern, '_', 'aa(+bx', $options), "\n";
}
