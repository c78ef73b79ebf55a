<?php
// hash.php, with the advice followed.
function walk(array $next, int $steps): int
{
    for ($step = $at = 0; $step < $steps; $step++) {
        $at = $next[$at];
    }
    return $at;
}
$next = array_fill(0, 2000, 0);
for ($i = 1999; $i >= 0; $i--) {
    $next[$i] = ($i * 21 + 7) % 2000;
}
echo walk($next, 25_000_001), "\n";
