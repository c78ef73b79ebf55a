<?php
// Sorts.

require __DIR__ . '/shared.inc';

return [
    'sort_short' => function (int $n) {
        $numbers = noise(8);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $a = $numbers;
            $a[$i & 7] = $i;
            sort($a);
            $sum += $a[3];
        }
        return $sum;
    },

    'sort_long' => function (int $n) {
        $numbers = noise(1000);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $a = $numbers;
            $a[$i % 1000] = $i;
            sort($a);
            $sum += $a[300];
        }
        return $sum;
    },

    'ksort' => function (int $n) {
        $map = array_flip(words());
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $a = $map;
            $a["k$i"] = 1;
            ksort($a);
            $sum += array_values($a)[$i & 15];
        }
        return $sum;
    },

    'usort_records' => function (int $n) {
        $rows = records(64);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $a = $rows;
            $a[$i & 63]['score'] = $i % 1000;
            usort($a, fn ($x, $y) => $x['score'] <=> $y['score']);
            $sum += $a[30]['id'];
        }
        return $sum;
    },

    'uasort_strcmp' => function (int $n) {
        $rows = records(32);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $a = $rows;
            $a[$i & 31]['name'] = "m$i";
            uasort($a, fn ($x, $y) => strcmp($x['name'], $y['name']));
            $sum += array_keys($a)[15];
        }
        return $sum;
    },

    'natural_sort' => function (int $n) {
        $names = array_column(records(32), 'name');
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $a = $names;
            $a[$i & 31] = "name$i";
            sort($a, SORT_NATURAL | SORT_FLAG_CASE);
            $sum += strlen($a[15]);
        }
        return $sum;
    },

    'array_multisort' => function (int $n) {
        $rows = records(32);
        $scores = array_column($rows, 'score');
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $a = $scores;
            $a[$i & 31] = $i % 1000;
            $b = range(0, 31);
            array_multisort($a, SORT_DESC, $b);
            $sum += $b[15];
        }
        return $sum;
    },
];
