<?php
// Variables are chosen by name.
function tally(array $sides): string
{
    $left = $right = 0;
    foreach ($sides as $side) {
        $$side++; // by-name: $$side
    }
    return "$left $right";
}
$sides = array_map(fn($n) => $n % 3 ? "left" : "right", range(1, 10_000));
for ($round = 0; $round < 400; $round++) {
    $counts = tally($sides);
}
echo $counts, "\n";
