<?php
require __DIR__ . '/common.inc';

function odd($number) { return $number % 2; }
function odd_value($value, $key) { return odd($value); }
function add($a, $b) { return $a + $b; }
function scale(&$value, $key, $factor) { $value *= $factor; }

show(array_map('odd', ['a' => 1, 4]), array_map('add', [1, 2], [10]), array_map(null, [1], [2, 3]), array_reduce([1, 2, 3], 'add', 10));
show(array_filter([1, 0, 2]), array_filter([1, 2, 3], 'odd'), array_filter([5, 6], 'odd', ARRAY_FILTER_USE_KEY));
show(array_find([2, 3], 'odd_value'), array_find_key([2], 'odd_value'), array_any([2, 3], 'odd_value'), array_all([2, 3], 'odd_value'));
function count_arguments() { return func_num_args() - 1; }
show(array_filter([1], 'count_arguments', ARRAY_FILTER_USE_BOTH), array_filter([1], 'count_arguments', 8));
$nested = $copy = [1, [2, 3]];
array_walk_recursive($nested, 'scale', 10);
show($nested, $copy);
$nested[] = &$nested;
array_walk_recursive($nested, 'scale', 1);
