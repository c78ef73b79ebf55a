<?php
class Box { public $item = 1, $items = [5]; function __destruct() { echo "freed $this->item\n"; } }
function raise(&$number) { return ++$number; }
function keep($number) { return $number; }

foreach (['raise', 'keep'] as $call) {
    var_dump($call((new Box)->item));
    var_dump($call((new Box)->items[0]));
    var_dump($call((new class { public $item = 4; })->item));
    var_dump($call((new ArrayObject([3]))[0]));
    for ($i = $sum = 0; $i < 300; $i++) $sum += $call((new class($i) { function __construct(public $item) {} })->item);
    var_dump($sum);
}
var_dump(keep((new Box)->missing), keep((new Box)?->item));
