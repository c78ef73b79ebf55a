<?php
// A random walk counts its visits in an array whose integer keys run either side of zero.

function walk(int $steps): array
{
    $visits = [];
    for ($place = -300; $place <= 300; $place++) {
        $visits[$place] = 0;
    }
    $seed = 7;
    $place = 0;
    for ($step = 0; $step < $steps; $step++) {
        $seed = ($seed * 1103515245 + 12345) & 0x7fffffff;
        $next = $place + (($seed >> 16) & 6) - 3;
        $place = isset($visits[$next]) ? $next : 0;
        $visits[$place]++;
    }
    return $visits;
}

$visits = walk(30000000);
echo $visits[0], ' ', max($visits), "\n";
