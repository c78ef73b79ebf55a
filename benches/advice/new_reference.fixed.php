<?php
// new_reference.php, with the advice followed.
function clamp(int $value): int
{
    return min($value, 500);
}
function clamped(array $values): array
{
    for ($i = 0; $i < count($values); $i++) {
        $values[$i] = clamp($values[$i]);
    }
    return $values;
}
$values = range(1, 1000);
for ($round = $sum = 0; $round < 15_000; $round++) {
    $sum += clamped($values)[$round % 1000];
}
echo $sum, "\n";
