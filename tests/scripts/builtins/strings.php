<?php
require __DIR__ . '/common.inc';

$text = ' Hello, wide world ';
show(substr($text, -6, -1), trim($text), rtrim('abc1', '0..9c'), ltrim('a', 'z..a'), strtoupper($text), ucwords($text), lcfirst('AB'), strrev('abc'));
show(explode(',', 'a,b,,c'), explode(',', 'a,b,c', 2), explode(', ', 'a, b, c', -1), implode('-', [1, 2.5, true, null]), str_split('abcde', 2));
show(str_repeat('abc', 3), str_pad('a', 6, 'xy', STR_PAD_BOTH), chunk_split('abcde', 2, '|'), nl2br("a\r\nb"), wordwrap('a long wooooord', 4, "\n", true));
show(strtok('a b  c', ' '), strtok(' '), strtok(' '), strtok(' '), str_word_count("it's a-b 3", 2), count_chars('abca', 1));
show(ord(''), ord('ab'), chr(321), str_increment('Zz'), str_decrement('Aa'));
show(strpos($text, 'w'), strpos($text, 'w', -7), stripos($text, 'WORLD'), strrpos($text, 'w', -8), strstr($text, ',', true), strrchr($text, 'w'));
show(str_contains($text, ''), str_ends_with($text, 'd '), substr_count('aaaa', 'aa'), strspn('42 apples', '1234'), strcspn('abcd', 'd', 1), strpbrk($text, 'ow'));
show(str_replace(['a', 'b'], ['b'], ['k' => 'abc'], $count), $count, str_ireplace('L', '_', $text), substr_replace('abcdef', 'X', -3, 2));
show(strtr('hi all', 'ai', 'eo'), strtr('hi all', ['hi' => 'ho', 'h' => '-', 'all' => 'hi', '' => 'x']));
show(strcmp('a', 'c'), strncasecmp('ABC', 'abd', 2), strnatcmp('a10', 'a9'), version_compare('1.0rc1', '1.0', '<'), substr_compare('abcde', 'de', -2));
show(levenshtein('kitten', 'sitting'), similar_text('World', 'Word', $percent), $percent, soundex('Ashcraft'));
show(basename('/a/b.c/', '.c'), dirname('/a/b/c', 2), dirname('a'), pathinfo('/a/b.tar.gz'));
strpos('abc', 'a', 4);
