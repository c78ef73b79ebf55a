<?php // Round-tripping short fields through Shift-JIS and Latin-1.
$f = ['東京都', 'ちよだく', '1000001', 'plain text', 'カタカナ町三丁目'];
$t = 0;
for ($i = 0; $i < 700000; $i++) {
    $v = $f[$i % 5];
    $t += $v === mb_convert_encoding(mb_convert_encoding($v, 'SJIS-win', 'UTF-8'), 'UTF-8', 'SJIS-win');
    $t += strlen(mb_convert_encoding("caf\xe9 $i", 'UTF-8', 'ISO-8859-1'));
}
echo $t, "\n";
