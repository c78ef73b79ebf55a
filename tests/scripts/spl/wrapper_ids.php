<?php
// The order in which an iterator lets go of the one inside it shows in the ids that are given out next.
$makers = [
    fn() => new CachingIterator(new ArrayIterator([1])),
    fn() => new IteratorIterator(new ArrayObject([1])),
    fn() => new RecursiveIteratorIterator(new RecursiveArrayIterator([1])),
];
foreach ($makers as $make) {
    $make();
    for ($i = 0; $i < 4; $i++) echo spl_object_id($kept[] = new stdClass), ' ';
    echo "\n";
}
