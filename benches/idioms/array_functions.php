<?php
// The array builtins.

require __DIR__ . '/shared.inc';

return [
    'array_merge_lists' => function (int $n) {
        $a = range(1, 6);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += count(array_merge($a, [$i, 2]));
        }
        return $sum;
    },

    'in_array_strict' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += (int) in_array($words[$i & 15], ['name', 'type', 'path', 'size'], true) + (int) in_array($words[$i % 13], $words, true);
        }
        return $sum;
    },

    'in_array_loose' => function (int $n) {
        $words = words();
        $some = array_slice($words, 4, 8);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += (int) in_array($words[$i & 15], $some);
        }
        return $sum;
    },

    'in_array_long' => function (int $n) {
        $numbers = noise(1000);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += (int) in_array($numbers[$i % 1000] + ($i & 1), $numbers);
        }
        return $sum;
    },

    'array_map_closure' => function (int $n) {
        $a = range(1, 8);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += array_map(fn ($x) => $x * $i, $a)[3];
        }
        return $sum;
    },

    'array_map_builtin' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $words[0] = " $i";
            $sum += strlen(array_map('trim', $words)[0]);
        }
        return $sum;
    },

    'array_map_two_arrays' => function (int $n) {
        $a = range(1, 8);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += array_map(fn ($x, $y) => $x * $y + $i, $a, $a)[3];
        }
        return $sum;
    },

    'array_slice' => function (int $n) {
        $a = range(1, 32);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += array_slice($a, $i & 15, 8)[0];
        }
        return $sum;
    },

    'end_reset_key' => function (int $n) {
        $a = range(1, 8);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $a[7] = $i;
            $sum += end($a) + key($a) + reset($a);
        }
        return $sum;
    },

    'current_next' => function (int $n) {
        $a = range(1, 8);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $a[0] = $i;
            for (reset($a); ($x = current($a)) !== false; next($a)) {
                $sum += $x;
            }
        }
        return $sum;
    },

    'array_filter_plain' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += count(array_filter([$i & 1, '', 'a', null, $i, 0]));
        }
        return $sum;
    },

    'array_unique_strings' => function (int $n) {
        $words = [...words(), 'id', 'user'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $words[0] = $words[1 + $i % 15];
            $sum += count(array_unique($words));
        }
        return $sum;
    },

    'array_unique_integers' => function (int $n) {
        $numbers = array_map(fn ($x) => $x % 100, noise(200));
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $numbers[0] = $i;
            $sum += count(array_unique($numbers));
        }
        return $sum;
    },

    'range' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            foreach (range(0, 8 + ($i & 7)) as $x) {
                $sum += $x;
            }
        }
        return $sum;
    },

    'array_reverse' => function (int $n) {
        $a = range(1, 12);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $a[11] = $i;
            $sum += array_reverse($a)[0];
        }
        return $sum;
    },

    'array_unshift' => function (int $n) {
        $a = range(1, 12);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            array_unshift($a, $i);
            $sum += array_pop($a);
        }
        return $sum;
    },

    'array_flip' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += array_flip($words)[$words[$i & 15]];
        }
        return $sum;
    },

    'array_search' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += array_search($words[$i & 15], $words, true);
        }
        return $sum;
    },

    'array_splice' => function (int $n) {
        $a = range(1, 32);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += array_splice($a, $i & 15, 2, [$i, 1])[0];
        }
        return $sum;
    },

    'array_intersect' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += count(array_intersect($words, [$words[$i & 15], 'id', 'other']));
        }
        return $sum;
    },

    'array_combine' => function (int $n) {
        $keys = ['id', 'name', 'size', 'kind'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += array_combine($keys, [$i, 'a', 3, null])['id'];
        }
        return $sum;
    },

    'array_intersect_key' => function (int $n) {
        $map = array_flip(words());
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $only = [$words[$i & 15] => 1, 'id' => 1];
            $sum += count(array_intersect_key($map, $only)) + count(array_diff_key($map, $only));
        }
        return $sum;
    },

    'array_push' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            if ($i % 64 === 0) {
                $a = [];
            }
            $sum += array_push($a, $i, 1);
        }
        return $sum;
    },

    'array_walk' => function (int $n) {
        $a = range(1, 16);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            array_walk($a, function (&$x, $k) use ($i) {
                $x = $x + $k + $i & 255;
            });
            $sum += $a[5];
        }
        return $sum;
    },

    'array_reduce' => function (int $n) {
        $a = range(1, 16);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += array_reduce($a, fn ($carry, $x) => $carry + $x, $i);
        }
        return $sum;
    },

    'array_chunk' => function (int $n) {
        $a = range(1, 24);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += count(array_chunk($a, 2 + ($i & 3)));
        }
        return $sum;
    },

    'array_replace_recursive' => function (int $n) {
        $base = ['db' => ['host' => 'a', 'port' => 1], 'log' => ['level' => 2]];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += array_replace_recursive($base, ['db' => ['port' => $i]])['db']['port'];
        }
        return $sum;
    },

    'array_is_list' => function (int $n) {
        $arrays = [range(1, 8), records(1)[0], [2 => 1, 3 => 2]];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $a = $arrays[$i % 3];
            $sum += (int) array_is_list($a) + (int) is_int(array_key_last($a));
        }
        return $sum;
    },

    'array_find' => function (int $n) {
        $rows = records(16);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += array_find($rows, fn ($row) => $row['id'] === ($i & 15))['score'];
        }
        return $sum;
    },
];
