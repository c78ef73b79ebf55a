<?php
require __DIR__ . '/../files/support.inc';
enter_scratch();
file_put_contents('file.ini', 'a=1');
const LEVEL = 6;
putenv('MINIVM_TEST=env');
$text = <<<'INI'
; comment
top = 1
[first]
plain = some words here ; comment
quoted = "a ; \"b\" \\ \n" ' c '
multi = "one
two"
on = On
[second one]
  key.with-signs = /a/b:c,d
empty =
alone
list[] = 1
list[] = two
list[key] = 3.5
list["a b"] = -4
list[LEVEL] = 007
10 = null
flags = LEVEL & ~2 | (8 ^ 1)
joined = LEVEL "x" LEVEL/y ${MINIVM_TEST} "${MINIVM_NONE:-fall back}"
no_ = none
big = 99999999999999999999
path = "C:\dir\"
[first]
again = yes
INI;
show(parse_ini_string($text));
$text = str_replace('on = On', 'switch = On', $text);
foreach ([INI_SCANNER_NORMAL, INI_SCANNER_TYPED] as $mode) show(parse_ini_string($text, false, $mode), parse_ini_string($text, true, $mode));
show(parse_ini_string("[a b]\nx = \"q;\" ; c\ny = on | \$ ;c\nz[] = 'r'\nw=", true, INI_SCANNER_RAW), parse_ini_file('file.ini'), parse_ini_file('minivm-none.ini'));
foreach (['a=b=c', "\n\na=(1", 'a="x', '[s', 'a[=1', 'a=yes please', 'a=say no', '=1', 'a=${', 'a=${b', 'a=b)', 'a=1|', 'a{=1', 'a[b]', "a=it's", "a=''", 'a=b ', "a=b\r\nc=d\re=f", 'a=$b$', 'a=!0'] as $text) show($text, parse_ini_string($text));
attempt(fn() => parse_ini_string('', false, 9), fn() => parse_ini_file(''));

// Mutated files: the digest of all that they parse to is PHP's.
mt_srand(2);
$pieces = ['=', ' = ', "\n", "\n", '[', ']', '"', "'", ';', ' ', 'a', 'b1', '12', '1.5', 'on', 'LEVEL', '|', '~', '(', ')', '\\', '${MINIVM_TEST}', "\nk=", '[]', "\t"];
for ($i = $digest = 0; $i < 1500; $i++) {
    for ($text = $i % 2 ? 'k=' : '', $n = mt_rand(1, 7); $n--;) $text .= $pieces[mt_rand(0, 24)];
    $result = json_encode(@parse_ini_string("$text\n", true, $i % 3));
    $digest = md5($digest . $result);
    if ($argc > 1) echo $i % 3, json_encode($text), " $result\n";
}
show($digest);
