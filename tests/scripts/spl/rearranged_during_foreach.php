<?php
// An iterator stays at its position when the elements of its ArrayObject are sorted or exchanged.
$changes = [
    'ksort' => fn($object) => $object->ksort(),
    'asort' => fn($object) => $object->asort(),
    'exchangeArray' => fn($object) => $object->exchangeArray(['z' => 1, 'y' => 1, 'x' => 1, 'd' => 1, 'c' => 1]),
];
foreach ($changes as $name => $change) {
    foreach ([0, 1, 2] as $when) {
        [$object, $steps] = [new ArrayObject(['d' => 1, 'c' => 4, 'b' => 3, 'a' => 2]), 0];
        echo "$name in step $when:";
        foreach ($object as $key => $value) {
            echo " $key";
            if ($steps++ === $when) $change($object);
        }
        echo "\n";
    }
}

// Over an object, it pays no heed to the types of properties.
class Typed { public int $number = 1; }
$typed = new Typed;
$object = @new ArrayObject($typed);
for ($i = 0, $seen = []; $i < 300; $i++) {
    $object['number'] = $i < 200 ? $i : "$i";
    $seen[gettype($typed->number)] = $typed->number;
}
var_dump($seen);
