<?php
const PRIMES = [2, 3];
class Box { const SIZES = [1]; public $item = 1; }
function raise(&$number) { return ++$number; }
function keep($number) { return $number; }

$box = new Box;
$list = [7];
foreach (['raise', 'keep'] as $call) {
    $attempts = [
        fn() => $call([$list, 2][1]),
        fn() => $call(number: [4, 5][1]),
        fn() => $call(PRIMES[0]),
        fn() => $call(Box::SIZES[0]),
        fn() => $call((clone $box)->item),
        fn() => $call(($box ?? 1)->item),
        fn() => $call($box?->item),
        fn() => $call($box ? $list[0] : $list[0]),
    ];
    foreach ($attempts as $attempt) {
        try { var_dump($attempt()); } catch (Error $error) { echo $error->getMessage(), "\n"; }
    }
}
for ($i = $sum = 0; $i < 300; $i++) {
    try { $sum += ($i < 298 ? 'keep' : 'raise')([$i, 1][$i & 1]); } catch (Error $error) { echo $error->getMessage(), "\n"; }
}
var_dump($sum);
