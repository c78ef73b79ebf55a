<?php
// Seeded text, from which the drivers make their input.

function rnd(int $n): int
{
    static $state = 20240607;
    $state = $state * 48271 % 2147483647;
    return $state % $n;
}

function pick(array $from)
{
    return $from[rnd(count($from))];
}
