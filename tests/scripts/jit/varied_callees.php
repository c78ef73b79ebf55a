<?php
// Sites that call whichever method or closure they find, until one needs more than a frame.

$objects = $closures = [];
for ($n = 0; $n < 24; $n++) {
    $objects[] = eval("return new class { function apply(\$x, \$y = $n) { return \$x + \$y; } };");
    $closures[] = eval("return fn(\$x) => \$x ^ $n;");
}
function drive($objects, $closures) {
    for ($i = $sum = 0; $i < 600; $i++) {
        $x = $i;
        try {
            $sum += $objects[$i % count($objects)]->apply($x) + $closures[$i % count($closures)]($x) + $x;
        } catch (Error $e) {
            $sum += strlen(get_class($e));
        }
    }
    return $sum;
}
echo drive($objects, $closures), "\n";
array_push(
    $objects,
    new class { function apply(&$x) { return ++$x; } },
    new class { function apply() { return func_num_args(); } },
    new class { function apply($x, $y) { return 0; } },
    new class { static function apply($x) { return 5; } },
    new class { private function apply($x) { return 6; } },
    new class { function __call($name, $arguments) { return $arguments[0]; } },
    null,
);
array_push($closures, abs(...), 'intval', $objects[3]->apply(...), function (&$x) { return $x *= 2; }, fn(...$all) => count($all));
echo drive($objects, $closures), "\n";
