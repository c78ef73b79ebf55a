<?php
require __DIR__ . '/common.inc';

foreach ([[3, 1, 2], [0.5, -0.0, -1.5, 0.0], [0.5, -1.5, NAN, 2.0], ['b' => 'x10', 'a' => 'X9', 1 => 'x9'], ['10', 9, '9a', 1.5, true]] as $array) {
    foreach (['sort', 'rsort', 'asort', 'arsort', 'ksort', 'krsort'] as $sort) {
        $sorted = $array;
        $sort($sorted);
        echo describe($sorted), ' ';
    }
    echo "\n";
}
foreach ([SORT_NUMERIC, SORT_STRING, SORT_STRING | SORT_FLAG_CASE, SORT_NATURAL] as $flags) {
    $sorted = ['a10', 'B1', 'a9', 10, '9'];
    sort($sorted, $flags);
    show($sorted);
}
$ranks = [2, 1, 2];
$names = ['a', 'b', 'c'];
show(array_multisort($ranks, $names, SORT_DESC), $ranks, $names);

// The order that an inconsistent comparison gives depends on every question that the sort asks.
function coin($a, $b) { return mt_rand(-1, 1); }
mt_srand(1);
foreach ([2, 3, 4, 5, 6, 16, 17, 100, 2000] as $count) {
    $numbers = range(1, $count);
    usort($numbers, 'coin');
    show($count, crc32(implode(',', $numbers)));
}
function greater($a, $b) { return $a > $b; }
$numbers = [3, 1, 2];
show(uasort($numbers, 'greater'), $numbers);
