<?php
// reference_in_loop.php, with the advice followed.
function scaled(array $values): array
{
    foreach ($values as $key => $value) {
        $values[$key] = $value * 3;
    }
    return $values;
}
$values = range(1, 1000);
for ($round = $sum = 0; $round < 12_000; $round++) {
    $sum += scaled($values)[$round % 1000];
}
echo $sum, "\n";
