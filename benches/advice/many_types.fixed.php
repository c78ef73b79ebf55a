<?php
// many_types.php, with the advice followed.
function blend(float $a, float $b, float $c, float $d, float $e): float
{
    $sum = 0.0;
    for ($i = 0; $i < 20_000; $i++) {
        $sum += $a * $i + $b - $c * $d + $e;
    }
    return $sum;
}
for ($round = $sum = 0; $round < 640; $round++) {
    $sum += blend(...array_map(fn($bit) => $round >> $bit & 1 ? 2 : 1.5, range(0, 4)));
}
echo $sum, "\n";
