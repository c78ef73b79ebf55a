<?php
// SPL's containers and iterators.

require __DIR__ . '/shared.inc';

class ByX extends SplHeap
{
    protected function compare($a, $b): int
    {
        return $b->x <=> $a->x;
    }
}

return [
    'spl_stack' => function (int $n) {
        $stack = new SplStack();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $stack->push($i);
            $stack->push(1);
            $sum += $stack->pop() + $stack->top();
            $stack->pop();
        }
        return $sum;
    },

    'spl_queue' => function (int $n) {
        $queue = new SplQueue();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $queue[] = $i;
            if (count($queue) > 16) {
                $sum += $queue->dequeue();
            }
        }
        return $sum;
    },

    'spl_priority_queue' => function (int $n) {
        $queue = new SplPriorityQueue();
        $noise = noise(1024);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $queue->insert($i & 1023, $noise[$i & 1023] * 1024 + ($i & 1023));
            if ($i % 128 === 127) {
                while (!$queue->isEmpty()) {
                    $sum = $sum * 3 + $queue->extract() & 0xffffff;
                }
            }
        }
        return $sum;
    },

    'spl_heap_with_compare' => function (int $n) {
        $heap = new ByX();
        $noise = noise(1024);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $heap->insert(new Point($noise[$i & 1023] + $i * 1000));
            if (count($heap) > 64) {
                $sum += $heap->extract()->x;
            }
        }
        return $sum;
    },

    'spl_fixed_array' => function (int $n) {
        $a = SplFixedArray::fromArray(range(0, 255));
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $a[$i & 255] = $i;
            $sum += $a[$i * 7 & 255];
        }
        return $sum;
    },

    'spl_object_storage' => function (int $n) {
        $set = new SplObjectStorage();
        $nodes = nodes();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $node = $nodes[$i * 7 & 255];
            if (isset($set[$node])) {
                $sum += $set[$node];
                unset($set[$node]);
            } else {
                $set[$node] = $i;
            }
        }
        return $sum;
    },

    'foreach_spl_list' => function (int $n) {
        $list = new SplDoublyLinkedList();
        foreach (range(1, 16) as $x) {
            $list->push($x);
        }
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            foreach ($list as $x) {
                $sum += $x ^ $i;
            }
        }
        return $sum;
    },

    'filter_and_limit_iterators' => function (int $n) {
        $a = range(1, 16);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            foreach (new LimitIterator(new CallbackFilterIterator(new ArrayIterator($a), fn ($x) => ($x + $i) % 2 === 0), 1, 5) as $x) {
                $sum += $x;
            }
        }
        return $sum;
    },

    'recursive_iterator' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            foreach (new RecursiveIteratorIterator(new RecursiveArrayIterator([1, [2, [$i, 4]], [5, 6]])) as $x) {
                $sum += $x;
            }
        }
        return $sum;
    },

    'spl_object_hash' => function (int $n) {
        $nodes = nodes();
        $seen = [];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $seen[spl_object_hash($nodes[$i & 255])] = $i;
            $sum += count($seen);
        }
        return $sum;
    },
];
