<?php
// Each new list is changed through a reference to each element.
function scaled(array $values): array
{
    foreach ($values as &$value) { // reference: $value
        $value *= 3;
    }
    return $values;
}
$values = range(1, 1000);
for ($round = $sum = 0; $round < 12_000; $round++) {
    $sum += scaled($values)[$round % 1000];
}
echo $sum, "\n";
