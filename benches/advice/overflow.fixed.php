<?php
// overflow.php, with the advice followed.
function largest(array $sizes): float
{
    $largest = 0.0;
    foreach ($sizes as $size) {
        $area = $size * $size;
        if ($area > $largest) {
            $largest = (float) $area;
        }
    }
    return $largest;
}
mt_srand(1);
$sizes = [];
for ($i = 0; $i < 100_000; $i++) {
    $sizes[] = mt_rand() * 3.0;
}
for ($round = $sum = 0; $round < 500; $round++) {
    $sum += largest($sizes);
}
printf("%.6e\n", $sum);
