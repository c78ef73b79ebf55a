<?php
// A key is missing, and the warning is silenced.
function total(array $orders): int
{
    $total = 0;
    foreach ($orders as $order) {
        $total += $order["price"] - @$order["discount"]; // warning: $order
    }
    return $total;
}
$orders = array_map(fn($price) => ["price" => $price], range(1, 1000));
for ($round = $sum = 0; $round < 1000; $round++) {
    $sum += total($orders);
}
echo $sum, "\n";
