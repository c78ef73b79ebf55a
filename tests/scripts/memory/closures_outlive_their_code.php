<?php

// Closures, generators and reflections of evaluated code work after much other code has come and gone.

$closure = eval('return fn($a) => fn($b) => $a + $b;');
$inner = (eval('return fn($a) => fn($b) => $a * $b;'))(6);
$generator = (eval('return function () { yield 1; yield (fn() => 2)(); };'))();
$reflection = new ReflectionGenerator((eval('return function ($kept = 3) { yield; };'))())->getFunction();
$bound = Closure::bind(eval('return fn() => static::class;'), null, ArrayAccessor::class);

final class ArrayAccessor {}

for ($i = 0; $i < 2000; $i++) {
    eval("return fn() => $i;");
}
gc_collect_cycles();
var_dump($closure(1)(2), $inner(7), iterator_to_array($generator), $bound());
var_dump($reflection->getParameters()[0]->getDefaultValue());
