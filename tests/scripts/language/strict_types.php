<?php
declare(strict_types=1);
function half(float $n): float { return $n / 2; }
function widened(): float { return 1; }
function twice(int $n): int { return $n * 2; }
var_dump(half(3), widened(), array_map("twice", ["4"]), eval('return twice("5");'));
function last() { twice(PHP_INT_MAX); }
register_shutdown_function("last");
twice("4");
