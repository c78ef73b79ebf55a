<?php
// McIlroy's adversary decides each value as late as it can, which makes any plain quicksort quadratic.
const LENGTH = 20000;
$values = array_fill(0, LENGTH, LENGTH);
$decided = $candidate = $questions = 0;
$order = range(0, LENGTH - 1);
usort($order, function ($left, $right) use (&$values, &$decided, &$candidate, &$questions) {
    $questions++;
    if ($values[$left] === LENGTH && $values[$right] === LENGTH) {
        $values[$left === $candidate ? $left : $right] = $decided++;
    }
    $candidate = $values[$left] === LENGTH ? $left : ($values[$right] === LENGTH ? $right : $candidate);
    return $values[$left] <=> $values[$right];
});
$misplaced = 0;
for ($i = 1; $i < LENGTH; $i++) {
    $misplaced += (int) ($values[$order[$i - 1]] > $values[$order[$i]]);
}
echo "$misplaced out of order\n", $questions < 100 * LENGTH ? 'few' : $questions, " comparisons\n";
