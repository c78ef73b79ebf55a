<?php
require __DIR__ . '/common.inc';

show(sscanf('age: 25 name: Bob', 'age: %d name: %s'), sscanf('0x1f 017 -1.5e1abc', '%i %i %f%[a-b]%c%n'), sscanf('', '%d'), sscanf('a', '%d'));
show(sscanf('12 apples', '%2$d %1$s', $what, $count), $what, $count, sscanf('12345', '%2d%*1d%d'));
show(str_getcsv('a, "b ""c"" d" e,,"open', escape: ''), str_getcsv("a;'b;c'\n", ';', "'", '\\'), str_getcsv(''));
show(escapeshellarg("it's"), setlocale(LC_ALL, 'no_SUCH', 'C'), setlocale(LC_ALL, 'no_SUCH'));
sscanf('a', '%y');
