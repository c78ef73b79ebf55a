<?php
// Arrays as lists, records, sets, queues and tables.

require __DIR__ . '/shared.inc';

function divide(int $a, int $b): array
{
    return [intdiv($a, $b), $a % $b];
}

function appended(array $list, int $x): array
{
    $list[] = $x;
    return $list;
}

return [
    'list_swap' => function (int $n) {
        $a = 1;
        $b = 2;
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            [$a, $b] = [$b, $a + $i & 255];
            $sum += $a;
        }
        return $sum;
    },

    'list_from_call' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            [$quotient, $rest] = divide($i, 7);
            $sum += $quotient + $rest;
        }
        return $sum;
    },

    'list_with_keys' => function (int $n) {
        $rows = records(64);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            ['id' => $id, 'score' => $score] = $rows[$i & 63];
            $sum += $id + $score;
        }
        return $sum;
    },

    'foreach_by_reference' => function (int $n) {
        $a = range(1, 16);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            foreach ($a as &$x) {
                $x = $x + $i & 255;
            }
            unset($x);
            $sum += $a[3];
        }
        return $sum;
    },

    'foreach_records_by_reference' => function (int $n) {
        $rows = records(16);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $copy = $rows;
            foreach ($copy as &$row) {
                $row['score'] += $i;
            }
            unset($row);
            $sum += $copy[3]['score'];
        }
        return $sum;
    },

    'foreach_string_keys' => function (int $n) {
        $map = array_flip(words());
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            foreach ($map as $key => $value) {
                $sum += strlen($key) + ($value & $i);
            }
        }
        return $sum;
    },

    'record_literal' => function (int $n) {
        $keep = [];
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $keep[$i & 63] = $row = ['id' => $i, 'name' => $words[$i & 15], 'tags' => [], 'active' => true];
            $sum += $row['id'];
        }
        return $sum;
    },

    'record_by_assignment' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $row = [];
            $row['id'] = $i;
            $row['name'] = 'x';
            $row['size'] = 3;
            $row['kind'] = null;
            $sum += $row['id'] + count($row);
        }
        return $sum;
    },

    'record_copy_and_change' => function (int $n) {
        $base = records(1)[0];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $row = $base;
            $row['score'] = $i;
            $sum += $row['score'] + $base['score'];
        }
        return $sum;
    },

    'nested_autovivification' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            if ($i % 256 === 0) {
                $tree = [];
            }
            $tree[$words[$i & 15]][$i % 5][] = $i;
            $sum += count($tree);
        }
        return $sum;
    },

    'group_by' => function (int $n) {
        $rows = records(32);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $groups = [];
            foreach ($rows as $row) {
                $groups[$row['group']][] = $row['id'] + $i;
            }
            $sum += count($groups) + $groups[$rows[0]['group']][0];
        }
        return $sum;
    },

    'count_words' => function (int $n) {
        $words = words();
        $noise = noise(1024);
        $counts = [];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $word = $words[$noise[$i & 1023] & 15];
            $sum += $counts[$word] = ($counts[$word] ?? 0) + 1;
        }
        return $sum;
    },

    'composite_string_keys' => function (int $n) {
        $grid = [];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $key = ($i & 63) . ',' . $i % 37;
            $grid[$key] = $i;
            $sum += count($grid);
        }
        return $sum;
    },

    'numeric_string_keys' => function (int $n) {
        $ids = array_map('strval', range(100, 163));
        $map = [];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $map[$ids[$i & 63]] = $i;
            $sum += $map[$ids[$i >> 1 & 63]] ?? 0;
        }
        return $sum;
    },

    'sparse_integer_keys' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            if ($i % 4096 === 0) {
                $map = [];
            }
            $map[$i * 1024] = $i;
            $sum += count($map);
        }
        return $sum;
    },

    'large_string_map' => function (int $n) {
        $keys = array_map(fn ($x) => "key$x", noise(8192));
        $map = array_flip($keys);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += $map[$keys[$i * 31 & 8191]];
        }
        return $sum;
    },

    'queue_by_shift' => function (int $n) {
        $queue = range(1, 32);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $queue[] = $i;
            $sum += array_shift($queue);
        }
        return $sum;
    },

    'queue_by_unset' => function (int $n) {
        $queue = range(1, 32);
        $head = 0;
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $queue[] = $i;
            $sum += $queue[$head];
            unset($queue[$head++]);
        }
        return $sum;
    },

    'lru_by_key_order' => function (int $n) {
        $cache = [];
        $noise = noise(1024);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $key = 'k' . $noise[$i & 1023] % 300;
            unset($cache[$key]);
            $cache[$key] = $i;
            if (count($cache) > 128) {
                unset($cache[array_key_first($cache)]);
                $sum++;
            }
        }
        return $sum;
    },

    'spread_in_literal' => function (int $n) {
        $a = [1, 2, 3, 4];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $b = [...$a, $i, ...$a];
            $sum += $b[4];
        }
        return $sum;
    },

    'spread_string_keys' => function (int $n) {
        $base = records(1)[0];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $row = [...$base, 'score' => $i];
            $sum += $row['score'];
        }
        return $sum;
    },

    'array_spaceship' => function (int $n) {
        $noise = noise(256);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += [$i & 3, $noise[$i & 255]] <=> [$i >> 2 & 3, 200000];
        }
        return $sum;
    },

    'coalescing_chain' => function (int $n) {
        $config = ['id' => ['size' => 1], 'name' => ['width' => 2], 'email' => null];
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $key = $words[$i & 3];
            $sum += $config[$key]['size'] ?? $config[$key]['width'] ?? 9;
        }
        return $sum;
    },

    'dotted_path_lookup' => function (int $n) {
        $config = ['db' => ['main' => ['port' => 5, 'pool' => 6]], 'app' => ['debug' => 1]];
        $paths = ['db.main.port', 'app.debug', 'db.main.pool'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $node = $config;
            foreach (explode('.', $paths[$i % 3]) as $part) {
                $node = $node[$part];
            }
            $sum += $node;
        }
        return $sum;
    },

    'matrix_build' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $m = [];
            for ($r = 0; $r < 4; $r++) {
                for ($c = 0; $c < 4; $c++) {
                    $m[$r][$c] = $r * $c + $i;
                }
            }
            $sum += $m[2][3];
        }
        return $sum;
    },

    'pass_append_return' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            if ($i % 16 === 0) {
                $list = [];
            }
            $list = appended($list, $i);
            $sum += count($list);
        }
        return $sum;
    },

    'empty_on_elements' => function (int $n) {
        $values = [0, '', '0', 'a', [], [0], null, 1.5];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += empty($values[$i % 9]) ? 1 : 2;
        }
        return $sum;
    },
];
