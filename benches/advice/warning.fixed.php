<?php
// warning.php, with the advice followed.
function total(array $orders): int
{
    $total = 0;
    foreach ($orders as $order) {
        $total += $order["price"] - ($order["discount"] ?? 0);
    }
    return $total;
}
$orders = array_map(fn($price) => ["price" => $price], range(1, 1000));
for ($round = $sum = 0; $round < 1000; $round++) {
    $sum += total($orders);
}
echo $sum, "\n";
