<?php
// A loop starts with too many combinations of types.
function blend($a, $b, $c, $d, $e): float
{
    $sum = 0.0;
    for ($i = 0; $i < 20_000; $i++) {
        $sum += $a * $i + $b - $c * $d + $e; // jit-limit: $a, $b, $c, $d
    }
    return $sum;
}
for ($round = $sum = 0; $round < 640; $round++) {
    $sum += blend(...array_map(fn($bit) => $round >> $bit & 1 ? 2 : 1.5, range(0, 4)));
}
echo $sum, "\n";
