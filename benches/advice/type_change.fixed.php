<?php
// type_change.php, with the advice followed.
function total(array $prices): float
{
    $total = 0.0;
    foreach ($prices as $price) {
        $total += $price * 2;
    }
    return $total;
}
mt_srand(1);
$prices = [];
for ($i = 0; $i < 100_000; $i++) {
    $prices[] = (float) (mt_rand(1, 999) / 2);
}
for ($round = $sum = 0; $round < 500; $round++) {
    $sum += total($prices);
}
echo $sum, "\n";
