<?php
// by_name.php, with the advice followed.
function tally(array $sides): string
{
    $counts = ["left" => 0, "right" => 0];
    foreach ($sides as $side) {
        $counts[$side]++;
    }
    return implode(" ", $counts);
}
$sides = array_map(fn($n) => $n % 3 ? "left" : "right", range(1, 10_000));
for ($round = 0; $round < 400; $round++) {
    $counts = tally($sides);
}
echo $counts, "\n";
