<?php
// Generators and fibers.

require __DIR__ . '/shared.inc';

function upTo(int $count): Generator
{
    for ($k = 0; $k < $count; $k++) {
        yield $k;
    }
}

function accumulator(): Generator
{
    $total = 0;
    while (true) {
        $total += yield $total;
    }
}

function delegating(int $x): Generator
{
    yield from [1, 2];
    yield from upTo($x);
    return $x;
}

function flatten(array $tree): Generator
{
    foreach ($tree as $child) {
        if (is_array($child)) {
            yield from flatten($child);
        } else {
            yield $child;
        }
    }
}

function mapped(iterable $items, callable $f): Generator
{
    foreach ($items as $key => $x) {
        yield $key => $f($x);
    }
}

function filtered(iterable $items, callable $f): Generator
{
    foreach ($items as $key => $x) {
        if ($f($x)) {
            yield $key => $x;
        }
    }
}

function closing(Point $p): Generator
{
    try {
        yield 1;
        yield 2;
    } finally {
        $p->x++;
    }
}

return [
    'short_generator' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            foreach (upTo($i & 3) as $x) {
                $sum += $x + 1;
            }
        }
        return $sum;
    },

    'generator_send' => function (int $n) {
        $g = accumulator();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += $g->send($i & 7) & 255;
        }
        return $sum;
    },

    'yield_from' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $g = delegating($i & 7);
            foreach ($g as $x) {
                $sum += $x;
            }
            $sum += $g->getReturn();
        }
        return $sum;
    },

    'recursive_yield_from' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            foreach (flatten([1, [2, [$i, 4], 5], [[6, [7]], 8]]) as $x) {
                $sum += $x;
            }
        }
        return $sum;
    },

    'generator_pipeline' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            foreach (mapped(filtered(upTo(32), fn ($x) => $x % 3 > 0), fn ($x) => $x + $i) as $x) {
                $sum += $x;
            }
        }
        return $sum;
    },

    'abandoned_generator' => function (int $n) {
        $p = new Point();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            foreach (closing($p) as $x) {
                $sum += $x + ($p->x & $i);
                break;
            }
        }
        return $sum;
    },

    'round_robin_tasks' => function (int $n) {
        $tasks = new SplQueue();
        foreach (range(1, 8) as $k) {
            $tasks->enqueue(accumulator());
        }
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $task = $tasks->dequeue();
            $sum += $task->send($i & 3) & 255;
            $tasks->enqueue($task);
        }
        return $sum;
    },

    'fiber_switch' => function (int $n) {
        $fiber = new Fiber(function () {
            for ($x = 0; true; $x = Fiber::suspend($x + 1));
        });
        $fiber->start();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += $fiber->resume($i);
        }
        return $sum;
    },
];
