<?php
// A parameter that may be one other type or an object has no proved type.

function kinds(int|stdClass $number, iterable $items) {
    for ($i = $sum = 0; $i < 100; $i++) $sum += (is_int($number) ? 1 : 10) + (is_array($items) ? 100 : 1000);
    return $sum;
}
echo kinds(1, []), ' ', kinds(new stdClass, []), ' ', kinds(1, (fn() => yield)()), "\n";
