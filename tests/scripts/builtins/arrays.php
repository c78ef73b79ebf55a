<?php
require __DIR__ . '/common.inc';

$map = ['b' => 1, 5 => 'x', 'a' => [2, 3]];
show(count($map, COUNT_RECURSIVE), array_keys($map), array_values($map), array_key_last($map), array_first($map));
show(in_array('1', $map), in_array('1', $map, true), array_search('x', $map), array_key_exists(null, $map));
show(array_sum([1, '2.5', 'x', []]), array_sum([PHP_INT_MAX, 1]), array_product([2, 3]));
show(end($map), prev($map), key($map), next($map), next($map), reset($map));
show(array_slice($map, 1), array_slice($map, -2, 1, true), array_reverse($map), array_chunk($map, 2), array_pad($map, -4, 0));
show(array_merge($map, [7], ['b' => 2]), array_merge_recursive($map, ['a' => 4, 'b' => 5]), array_replace_recursive($map, ['a' => [1 => 9]]));
show(array_flip($map), array_count_values(['a', 1, '1']), array_fill(-2, 3, 0), array_fill_keys(['a', 1.5], 0), array_combine(['k'], ['v']));
show(array_column([['id' => 3, 'n' => 'a'], ['n' => 'b'], 1], 'n', 'id'), array_change_key_case($map, CASE_UPPER));
show(range(5, 1, 2), range('a', 'e', 2), range(0, 1, 0.25), range('1', '3'), range('a', 2));
show(array_push($map, 8, 9), array_pop($map), array_shift($map), array_unshift($map, 0), array_splice($map, 1, 2, ['p', 'q', 'r']), $map);
show(array_diff([1, '2', 3.0], [2], ['3']), array_intersect(['a', 'b'], ['b']), array_diff_key([1, 2], [0]), array_intersect_assoc([1, 2], ['1', 3]));
show(array_udiff(['a', 'B', 'c'], ['b'], 'strcasecmp'), array_intersect_ukey(['a' => 1, 'b' => 2], ['A' => 0], 'strcasecmp'));
show(array_unique([1, '1', 1.0, 2]), array_unique(['10', '1e1', 2], SORT_REGULAR));
$merged = array_merge([1, 2], [], array_slice([3, 4, 5, 6], 1, 2));
$merged[] = 'x';
show($merged, array_slice([1], 1), array_merge([], []));
range(1, 2, 5);
