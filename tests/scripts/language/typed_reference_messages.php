<?php
// Where a typed property holds a reference, only a plain assignment blames the property itself.
class Counter { public int $own = PHP_INT_MAX; static int $shared = PHP_INT_MAX; }

foreach (['$counter->own', 'Counter::$shared'] as $place) {
    foreach (['+= 1', '*= 2', '.= "x"', '++', '= "x"'] as $change) {
        $counter = new Counter;
        try {
            eval("\$reference = &$place; $place $change;");
        } catch (TypeError $error) {
            echo "$place $change: {$error->getMessage()}\n";
        }
    }
}
