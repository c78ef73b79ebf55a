<?php // Growing a list with array_merge in a loop.
$all = [];
for ($i = 0; $i < 12000; $i++) {
    $all = array_merge($all, [$i, "v$i"]);
}
echo count($all), "\n";
