<?php
function show(callable $work): void
{
    try {
        echo json_encode($work(), JSON_UNESCAPED_SLASHES | JSON_PARTIAL_OUTPUT_ON_ERROR), "\n";
    } catch (Throwable $thrown) {
        echo $thrown::class, ': ', $thrown->getMessage(), $thrown->getCode() ? " ({$thrown->getCode()})" : '', "\n";
    }
}

$list = new SplDoublyLinkedList;
foreach (['b', 'c', 'e'] as $letter) $list[] = $letter;
$list->unshift('a');
$list->add(3, 'd');
show(fn() => [iterator_to_array($list), $list->top(), $list->bottom(), count($list), isset($list[4]), isset($list[5])]);
foreach ($list as $outer) foreach ($list as $inner) echo $outer === $inner ? $outer : '.';
foreach ($list as $key => $letter) {
    echo " $key$letter";
    if ($letter === 'b') unset($list[2]);
    if ($letter === 'd') $list->push('f');
}
echo "\n";
$list->setIteratorMode(SplDoublyLinkedList::IT_MODE_LIFO);
show(fn() => [iterator_to_array($list), $list[0]]);
$list->rewind();
$list->next();
$list->prev();
show(fn() => [$list->key(), $list->current(), $list->pop(), $list->valid(), $list->current()]);
$copy = clone $list;
$list->setIteratorMode(SplDoublyLinkedList::IT_MODE_DELETE);
show(fn() => [iterator_to_array($list, false), count($list), count($copy)]);
foreach (['pop', 'shift', 'top'] as $method) show($list->$method(...));
show(fn() => $list[0]);
show(fn() => $list['x']);
show(fn() => $list->add(1, 0));

$stack = new SplStack;
$stack->push(1);
$stack->push([2]);
print_r($stack);
show(fn() => [serialize($stack), $stack->serialize(), iterator_to_array(unserialize(serialize($stack)))]);
show(fn() => $stack->setIteratorMode(0));
show(fn() => $stack->unserialize('i:6;x'));
$queue = new SplQueue;
for ($i = 0; $i < 1000; $i++) {
    $queue->enqueue($i);
    if ($i % 3 === 0) $queue->dequeue();
}
show(fn() => [count($queue), $queue->bottom(), $queue[10]]);

$fixed = SplFixedArray::fromArray([3 => 'd', 1 => 'b']);
$fixed[0] = [1];
$fixed[0][] = 2;
$fixed->setSize(5);
show(fn() => [$fixed, isset($fixed[2]), isset($fixed['1']), serialize($fixed), iterator_to_array($fixed)]);
$fixed->setSize(2);
var_dump($fixed, unserialize(serialize($fixed))->toArray() === $fixed->toArray());
foreach ([2, -1, 'x', null, [], true] as $index) show(fn() => $fixed[$index]);
show(fn() => $fixed[] = 1);
show(fn() => new SplFixedArray(-1));
show(fn() => SplFixedArray::fromArray(['a' => 1]));

// A hot loop calls these methods without frames.
function search(int $nodes): array
{
    [$queue, $stack, $seen, $total] = [new SplQueue, new SplStack, new SplObjectStorage, 0];
    $queue->enqueue([0, new stdClass]);
    while (!$queue->isEmpty()) {
        $entry = $queue->dequeue();
        $seen[$entry[1]] = $entry[0];
        $stack->push($entry);
        $entry[0] *= 2;
        if ($entry[0] < $nodes) foreach ([1, 2] as $step) $queue->enqueue([$entry[0] + $step, new stdClass]);
    }
    while (count($stack)) $total += $stack->top()[0] + $seen->offsetGet($stack->pop()[1]);
    return [$total, count($seen)];
}
show(fn() => search(2000));
