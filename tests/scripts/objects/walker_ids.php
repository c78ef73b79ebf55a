<?php // PHP steps through an iterator with a hidden object, which takes an id.
function ids(string $when): void {
    $made = [new stdClass, new stdClass, new stdClass, new stdClass];
    echo $when, ': ', implode(' ', array_map('spl_object_id', $made)), "\n";
    while ($made) array_pop($made);
}
function two() { ids('first'); yield 1; ids('second'); yield 2; }
class Once implements Iterator {
    private bool $is_done = false;
    function rewind(): void { ids('rewind'); $this->is_done = false; }
    function valid(): bool { return !$this->is_done; }
    function current(): mixed { ids('current'); return 1; }
    function key(): mixed { return 0; }
    function next(): void { $this->is_done = true; }
}
class Box implements IteratorAggregate {
    function getIterator(): Iterator { ids('getIterator'); return new Once; }
}
function outer($source) { yield from $source; ids('after yield from'); }

$list = new SplDoublyLinkedList;
$list[] = 1;
$heap = new SplMinHeap;
$heap->insert(1);
foreach ([two(), new Once, new Box, new ArrayIterator([1]), new ArrayObject([1]), new SplFixedArray(1), $list, $heap] as $source) {
    foreach ($source as $_) ids($source::class);
    ids('after');
}
foreach (two() as $_) break;
ids('after break');
foreach (outer(new Once) as $_) ids('inside yield from');
iterator_to_array(new Once);
[...new Box];
ids('after spreading');
$limited = new LimitIterator(new Once, 0, 1);
ids('beside an outer iterator');

function numbers($n) { for ($i = 0; $i < $n; $i++) yield new stdClass; }
$sum = 0;
for ($round = 0; $round < 300; $round++) {
    foreach (numbers(3) as $object) $sum = ($sum * 31 + spl_object_id($object)) % 1000003;
}
echo $sum, "\n";

// Of a chain that is given up, the innermost generator is freed first.
function chain($depth) { if ($depth) yield from chain($depth - 1); yield $depth; }
foreach (chain(3) as $_) break;
ids('after a chain');
