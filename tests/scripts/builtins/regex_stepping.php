<?php
// After an empty match PHP tries again at the same place, anchored, and then moves on by one character.
echo preg_replace('/\G,|x*/', '[$0]', 'ab,c'), "\n";
echo preg_replace('/(?:\G|;)\s*/u', '[$0]', 'aé; c'), "\n";
echo json_encode(preg_split('/(?<=\G..)/', 'abcdefgh')), "\n";
echo json_encode(preg_replace('/(*CRLF)/', '-', "a\r\nb")), "\n";
echo preg_match_all('/\G,|x*/', 'ab,c'), "\n";

// A string remembers that it is UTF-8 until it changes, whatever changes it.
$text = str_repeat('é', 200);
for ($round = $valid = 0; $round < 300; $round++) {
    $valid += preg_match('/é/u', $text);
    $keys[$text] = true;
    $text .= "\xc3";
    $valid += preg_match('/é/u', $text);
    $text .= "\xa9";
}
echo $valid, ' ', isset($keys[str_repeat('é', 200)]) ? 'found' : 'lost', "\n";
$text = str_repeat('a', 10);
echo mb_strlen($text), ' ';
[$text[0], $text[1]] = ["\xc3", "\xa9"];
echo mb_strlen($text), ' ', mb_substr($text, 0, 2), ' ';
$text[1] = 'a';
var_dump(preg_match('/a/u', $text));

// The subject is freed when the script drops it.
$before = memory_get_usage();
$text = str_repeat('a', 20 << 20);
preg_match('/^\w/u', $text);
unset($text);
echo memory_get_usage() - $before < 10 << 20 ? "freed\n" : "still held\n";

set_error_handler(fn ($level, $message) => print "$message\n");
foreach (['/\y/', '/a**/', '/[z-a]/', '/(?<1a>)/', '/a)/', '/\p{Nope}/', '/(?z)/'] as $pattern) {
    preg_match($pattern, '');
}
