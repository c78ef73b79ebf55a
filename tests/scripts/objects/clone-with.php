<?php
class Point {
    function __construct(public readonly int $x, public int $y, private int $hidden = 0) {}
    function __clone() { echo "cloned at $this->x\n"; }
    function withX(int $x) { return clone($this, ['x' => $x]); }
}

$point = new Point(1, 2);
var_dump($point->withX(5), clone($point, ['y' => '7']), $point->x);
foreach ([['x' => 3], ['hidden' => 1], ['y' => 'text']] as $changes) {
    try { clone($point, $changes); } catch (Error $e) { echo $e->getMessage(), "\n"; }
}
var_dump(array_map(clone(...), [$point])[0] == $point);
