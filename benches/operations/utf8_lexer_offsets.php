<?php // A lexer that matches a /u pattern at successive offsets of two texts in turn.
$a = str_repeat('größe = 12 + wert; ', 5000);
$b = $a . 'x';
$p = 0;
$t = 0;
while (preg_match('/\G(?:(\pL+)|(\d+)|(\s+)|(.))/u', $a, $m, 0, $p)) {
    preg_match('/\G./u', $b, $n, 0, $p);
    $p += strlen($m[0]);
    $t += count($m) + preg_match('/^\w+$/u', $m[0] . 'é');
}
echo $t, "\n";
