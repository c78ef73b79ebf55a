<?php
// Destructors, weak references and cycles.

require __DIR__ . '/shared.inc';

class Lease
{
    public function __construct(private Point $pool)
    {
        $pool->x++;
    }

    public function __destruct()
    {
        $this->pool->x--;
        $this->pool->y++;
    }
}

return [
    'destructor_guard' => function (int $n) {
        $pool = new Point();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $lease = new Lease($pool);
            $sum += $pool->x + ($i & 1);
            unset($lease);
        }
        return $sum;
    },

    'destructors_in_array' => function (int $n) {
        $pool = new Point();
        $leases = [];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $leases[$i & 31] = new Lease($pool);
            $sum += $pool->y & 7;
        }
        return $sum;
    },

    'weak_map' => function (int $n) {
        $map = new WeakMap();
        $keep = [];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $keep[$i & 31] = $p = new Point($i);
            $map[$p] = $i;
            $sum += $map[$p] + count($map);
        }
        return $sum;
    },

    'garbage_cycles' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $a = new Link($i);
            $b = new Link(1);
            $a->next = $b;
            $b->previous = $a;
            $sum += $b->previous->value;
        }
        return $sum;
    },

    'closure_cycles' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $o = new stdClass();
            $o->id = $i;
            $o->get = fn () => $o->id;
            $sum += ($o->get)();
        }
        return $sum;
    },

    'build_and_drop_list' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $head = null;
            for ($k = 0; $k < 100; $k++) {
                $link = new Link($k + $i);
                $link->next = $head;
                $head = $link;
            }
            $sum += $head->value;
        }
        return $sum;
    },
];
