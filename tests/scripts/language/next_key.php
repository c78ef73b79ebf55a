<?php
// The key that an append gets, after elements have gone.
function append(array $array): void
{
    $array[] = 'new';
    echo implode(',', array_keys($array)), "\n";
}

$list = range(0, 32);
array_shift($list);
unset($list[31]);
$list[] = 'new';
echo array_key_last($list), "\n";

$list = [1, 2, 3];
unset($list[2], $list[1]);
$list[1] = 'again';
append($list);

foreach ([[-17 => 1], ['a' => 1, 'b' => 2]] as $array) {
    array_shift($array);
    $array[-21] = 1;
    append($array);
}
