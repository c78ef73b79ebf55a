<?php // A bounded cache that evicts with a key-preserving array_slice.
$c = [];
for ($i = 0; $i < 26000; $i++) {
    if (count($c) >= 2048) {
        $c = array_slice($c, 1, null, true);
    }
    $c["k$i"] = $i;
}
echo count($c), "\n";
