<?php
// One call meets objects of ten classes, in no order.
foreach (range(0, 9) as $kind) {
    eval("class Shape$kind { function area(int \$scale): int { return \$scale * $kind + 1; } }");
}
function total(array $shapes, int $scale): int
{
    $total = 0;
    foreach ($shapes as $shape) {
        $total += $shape->area($scale); // many-classes: $shape
    }
    return $total;
}
mt_srand(1);
$shapes = [];
for ($i = 0; $i < 50_000; $i++) {
    $shapes[] = new ("Shape" . mt_rand(0, 9));
}
for ($round = $sum = 0; $round < 300; $round++) {
    $sum += total($shapes, $round);
}
echo $sum, "\n";
