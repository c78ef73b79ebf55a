<?php
// Sorting resets the internal pointer, unless there is one element and its key stays.
foreach (['sort', 'rsort', 'asort', 'arsort', 'ksort', 'krsort', 'natsort', 'natcasesort', 'usort', 'uasort', 'uksort'] as $sort) {
    foreach ([['a' => 1], [1], ['a' => 1, 'b' => 2], [1, 2]] as $array) {
        $array[array_key_first($array)] = 1;
        end($array);
        next($array);
        $sort[0] === 'u' ? $sort($array, fn($left, $right) => $left <=> $right) : $sort($array);
        echo $sort, ' ', var_export(key($array), true), '; ';
    }
    echo "\n";
}
