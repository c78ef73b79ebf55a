<?php
// Loose comparison of these is not transitive, so what is kept depends on how the sort treats ties.
mt_srand(7);
$pool = ['5', '10', '3A', '25', '15p1', '100', '1e1', 'abc', '9', ' 9', 7, 10.0, null, true, '', '0'];
foreach ([6, 17, 40, 200] as $length) {
    for ($round = 0; $round < 4; $round++) {
        $values = array_map(fn() => $pool[mt_rand(0, $round % 2 ? 15 : 9)], range(1, $length));
        echo json_encode(array_unique($values, SORT_REGULAR)), "\n";
    }
}
