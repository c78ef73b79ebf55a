<?php
// A table is filled from its end, so it is no list.
function walk(array $next, int $steps): int
{
    for ($step = $at = 0; $step < $steps; $step++) {
        $at = $next[$at]; // hash: $next
    }
    return $at;
}
$next = [];
for ($i = 1999; $i >= 0; $i--) {
    $next[$i] = ($i * 21 + 7) % 2000;
}
echo walk($next, 25_000_001), "\n";
