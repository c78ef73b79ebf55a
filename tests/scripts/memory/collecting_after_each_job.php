<?php

// Collecting often, beside a large heap, still finds every kind of garbage at once.

final class Node
{
    public $next;
}

for ($i = 0; $i < 30000; $i++) {
    $cache[] = new Node;
}
$map = new WeakMap;
for ($i = 0; $i < 100; $i++) {
    $old[] = $node = new Node;
    $node->next = $node;
}
unset($node);

function ring(): Node
{
    $node = new Node;
    $node->next = [$node];
    return $node;
}

$jobs = [
    'new cycle' => function () { $node = new Node; return WeakReference::create($node->next = $node); },
    'old cycle' => function () use (&$old) { $node = array_pop($old); return WeakReference::create($node); },
    'temporary' => function () { return WeakReference::create(ring()->next[0]); },
    'reference' => function () { $list = [new Node]; $list[] = &$list; return WeakReference::create($list[0]); },
    'weak map' => function () use ($map) { $key = new Node; $map[$key] = [$key]; return WeakReference::create($key); },
    'generator' => function () {
        $node = new Node;
        $node->next = (function () use ($node) { yield; })();
        return WeakReference::create($node);
    },
];
foreach ($jobs as $name => $job) {
    $freed = 0;
    for ($i = 0; $i < 100; $i++) {
        $watched = $job();
        gc_collect_cycles();
        $freed += $watched->get() === null;
    }
    echo "$name: $freed\n";
}
