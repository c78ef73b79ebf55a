<?php
// Branches, recursion and exceptions.

require __DIR__ . '/shared.inc';

class State
{
    const IDLE = 0;
    const OPEN = 1;
    const BUSY = 2;
    const DONE = 3;
}

function findRow(array $rows, string $name): ?array
{
    foreach ($rows as $row) {
        if ($row['name'] === $name) {
            return $row;
        }
    }
    return null;
}

function permutations(array $items, array $chosen): int
{
    if (!$items) {
        return $chosen[0];
    }
    $total = 0;
    foreach ($items as $k => $item) {
        $rest = $items;
        unset($rest[$k]);
        $total += permutations($rest, [...$chosen, $item]);
    }
    return $total;
}

function subsets(array $items, int $at, int $target, array &$path): int
{
    if ($target <= 0 || $at === count($items)) {
        return $target === 0 ? count($path) : 0;
    }
    $path[] = $items[$at];
    $found = subsets($items, $at + 1, $target - $items[$at], $path);
    array_pop($path);
    return $found + subsets($items, $at + 1, $target, $path);
}

function depth(int $levels): int
{
    return $levels === 0 ? 0 : 1 + depth($levels - 1);
}

function check(int $x): int
{
    if ($x & 1) {
        throw new InvalidArgumentException("bad value $x", $x & 7);
    }
    return $x;
}

function descend(int $levels, int $x): int
{
    return $levels === 0 ? check($x) : descend($levels - 1, $x) + 1;
}

function guarded(int $x, Point $p): int
{
    $p->x++;
    try {
        return $x & 7;
    } finally {
        $p->x--;
    }
}

return [
    'switch_on_strings' => function (int $n) {
        $words = words();
        $noise = noise(1024);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            switch ($words[$noise[$i & 1023] & 15]) {
                case 'id':
                case 'parent_id':
                    $sum += 1;
                    break;
                case 'name':
                    $sum += 2;
                    break;
                case 'email':
                    $sum += 3;
                    break;
                case 'price':
                case 'total':
                    $sum += 4;
                    break;
                case 'path':
                    $sum += 5;
                    break;
                default:
                    $sum += 6;
            }
        }
        return $sum;
    },

    'match_on_strings' => function (int $n) {
        $words = words();
        $noise = noise(1024);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += match ($words[$noise[$i & 1023] & 15]) {
                'id', 'count' => 1,
                'name', 'title', 'label' => 2,
                'user' => 3,
                'body' => 4,
                'type' => 5,
                default => 6,
            };
        }
        return $sum;
    },

    'state_machine' => function (int $n) {
        $noise = noise(4096);
        $state = State::IDLE;
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $x = $noise[$i & 4095];
            switch ($state) {
                case State::IDLE:
                    $state = $x & 1 ? State::OPEN : State::IDLE;
                    break;
                case State::OPEN:
                    $state = $x & 2 ? State::BUSY : State::DONE;
                    break;
                case State::BUSY:
                    $state = $x & 4 ? State::DONE : State::OPEN;
                    break;
                default:
                    $state = State::IDLE;
            }
            $sum += $state;
        }
        return $sum;
    },

    'unpredictable_branches' => function (int $n) {
        $noise = noise(4096);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $x = $noise[$i & 4095];
            if ($x & 1) {
                $sum += 1;
            }
            if ($x & 2) {
                $sum ^= 2;
            }
            if ($x & 4) {
                $sum += 3;
            }
            if ($x & 8) {
                $sum ^= 4;
            }
            if ($x & 16) {
                $sum += 5;
            }
            if ($x & 32) {
                $sum ^= 6;
            }
            if ($x & 64) {
                $sum += 7;
            }
            if ($x & 128) {
                $sum ^= 8;
            }
        }
        return $sum;
    },

    'short_inner_loops' => function (int $n) {
        $lists = array_map(fn ($x) => array_slice([1, 2, 3], 0, $x & 3), noise(256));
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            foreach ($lists[$i & 255] as $x) {
                $sum += $x;
            }
        }
        return $sum;
    },

    'return_from_foreach' => function (int $n) {
        $rows = records(16);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += findRow($rows, $rows[$i & 15]['name'])['score'];
        }
        return $sum;
    },

    'permutations' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += permutations([$i, 1, 2, 3], []);
        }
        return $sum;
    },

    'backtracking' => function (int $n) {
        $path = [];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += subsets([3, 5, 2, 8, 1, 7], 0, 8 + $i % 9, $path);
        }
        return $sum;
    },

    'deep_recursion' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += depth(2000 + ($i & 15));
        }
        return $sum;
    },

    'throw_and_catch' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            try {
                $sum += check($i);
            } catch (InvalidArgumentException $e) {
                $sum += $e->getCode();
            }
        }
        return $sum;
    },

    'throw_through_deep_stack' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            try {
                $sum += descend(30, $i);
            } catch (LogicException $e) {
                $sum += strlen($e->getMessage());
            }
        }
        return $sum;
    },

    'catch_engine_error' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            try {
                $sum += intdiv($i, $i & 3);
            } catch (DivisionByZeroError) {
                $sum++;
            }
        }
        return $sum;
    },

    'return_through_finally' => function (int $n) {
        $p = new Point();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += guarded($i, $p) + $p->x;
        }
        return $sum;
    },

    'silenced_missing_key' => function (int $n) {
        $map = ['id' => 1, 'name' => 2];
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += (int) @$map[$words[$i & 3]];
        }
        return $sum;
    },

    'goto_scanner' => function (int $n) {
        $text = text();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $at = $i & 1023;
            again:
            if ($text[$at++] !== ' ') {
                goto again;
            }
            $sum += $at;
        }
        return $sum;
    },
];
