<?php
// Enough short-lived cycles for the collector to search the young objects alone, tied to old ones in every way.
class Node
{
    public static int $destructed = 0;
    public $self;
    public $other;
    public function __construct(public int $number) { $this->self = $this; }
}

class Noisy extends Node
{
    public static array $saved = [];
    public function __destruct()
    {
        self::$destructed++;
        if ($this->number % 5000 === 0) {
            self::$saved[] = $this;
        }
    }
}

class Leaf
{
    public static int $destructed = 0;
    public $young;
    public function __destruct() { self::$destructed++; }
}

function holding(Node $node): Generator { yield $node; }

const COUNT = 200000;
$old = array_map(fn() => new Leaf(), range(0, 19999));
$held = array_map(fn() => new Leaf(), range(0, 19999));
$notes = new WeakMap();
$wrong = 0;
for ($i = 0; $i < COUNT; $i++) {
    $node = $i % 10 ? new Node($i) : new Noisy($i);
    $keeper = $old[$i % 20000];
    switch ($i % 7) {
        case 0: // Only an old object keeps it alive.
            $wrong += $keeper->young && $keeper->young->self !== $keeper->young;
            $keeper->young = $node;
            break;
        case 1: // Only garbage keeps an old object alive.
            $node->other = array_pop($held);
            break;
        case 2:
            $node->other = [$keeper, [$node, $keeper]];
            break;
        case 3:
            $wrong += isset($notes[$keeper]) && $notes[$keeper]->self !== $notes[$keeper];
            $notes[$keeper] = $node;
            break;
        case 4:
            $notes[$node] = [$node, $keeper];
            break;
        case 5:
            $node->other = new WeakMap();
            $node->other[$keeper] = $node->other[$node] = [$node];
            break;
        case 6:
            $node->other = holding($node);
            $node->other->current();
    }
}
echo "$wrong wrong\n";
unset($node, $keeper, $notes, $old);
while (gc_collect_cycles()) {
}
echo Node::$destructed, ' nodes and ', Leaf::$destructed, " leaves\n";
echo count(array_filter(Noisy::$saved, fn($node) => $node->self === $node)), " saved whole\n";
