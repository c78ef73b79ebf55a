<?php // Splitting cell addresses with sscanf and a pattern with named groups.
$t = 0;
$col = 'A';
for ($i = 0; $i < 440000; $i++) {
    $col = $i % 50 ? str_increment($col) : 'A';
    $a = $col . ($i + 1);
    sscanf($a, '%[A-Z]%d', $c, $r);
    preg_match('/^(?<col>\$?[A-Z]{1,3})(?<row>\$?\d{1,7})$/i', $a, $m);
    $t += strlen($c) + ($r % 7) + strlen($m['col']);
}
echo $t, "\n";
