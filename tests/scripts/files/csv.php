<?php
require __DIR__ . '/support.inc';
function records(string $text, ...$options) {
    $f = fopen('php://memory', 'w+');
    fwrite($f, $text);
    rewind($f);
    for ($all = []; ($record = fgetcsv($f, ...$options + ['escape' => '\\'])) !== false;) $all[] = $record;
    return $all;
}
foreach ([
    "a,b\r\n\n,\nlast", "\"a\"\"b\",\"c,d\"\n", "\"two\nlines\",\"and\r\n\nmore\"\nnext\n", ' "a" ,  b , "c"d"e"', "\"never closed\n", "\"a\\\"b\",c\\,d\n",
    "\"\\\n\",x\n", "a\"b,\"\"\n", "\"", "a,\"\n", "\t\"x\",\r\n", "a\rb,c\r", "\"a\\\\\",b", "\0,\"\0\"",
] as $text) {
    show($text, records($text), records($text, escape: ''), str_getcsv($text, escape: '\\'));
}
show(records("a;'b;c'\n", separator: ';', enclosure: "'"), records("abcdef,\"gh\"\n", length: 4), records("a\t\t\"b\"", separator: "\t"), str_getcsv('', escape: ''));
$out = fopen('php://output', 'w');
$fields = ['plain', 'a b', 'a,b', 'a"b', "a\nb", 'a\\"b', 'a\\', '', null, true, 1.5, -2, "\t"];
show(fputcsv($out, $fields, escape: '\\'), fputcsv($out, $fields, escape: ''), fputcsv($out, $fields, ';', "'", '"', "|\n"), fputcsv($out, [], escape: ''), fputcsv($out, [[1]]));
$in = fopen('data:,x', 'r');
attempt(fn() => fgetcsv($in, -1, escape: ''), fn() => fgetcsv($in, 0, 'ab'), fn() => fgetcsv($in, 0, ',', ''), fn() => fgetcsv($in, escape: 'ab'), fn() => fgetcsv($in), fn() => str_getcsv('a'),
    fn() => fputcsv($out, [], ''), fn() => str_getcsv('a', ',', '"', 'ab'));

// Mutated records: the digest of all that they parse to is PHP's.
mt_srand(1);
$pieces = ['"', '"', ',', ',', "\n", "\r\n", '\\', ' ', 'a', 'bc', '""', "\r"];
for ($i = $digest = 0; $i < 1500; $i++) {
    for ($text = '', $n = mt_rand(0, 12); $n--;) $text .= $pieces[mt_rand(0, 11)];
    $f = fopen('php://memory', 'w+');
    fputcsv($f, explode('a', $text), escape: '\\');
    $digest = md5($digest . json_encode([records($text), records($text, escape: ''), str_getcsv($text, escape: '\\'), stream_get_contents($f, null, 0)]));
}
show($digest);
