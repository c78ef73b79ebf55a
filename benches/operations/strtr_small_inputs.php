<?php // strtr with a table of 200 pairs over short identifiers.
$map = [];
for ($i = 0; $i < 200; $i++) {
    $map[mb_chr(0xc0 + $i)] = chr(97 + ($i % 26));
}
$t = 0;
for ($i = 0; $i < 330000; $i++) {
    $t += strlen(strtr("Crème brûlée $i", $map));
}
echo $t, "\n";
