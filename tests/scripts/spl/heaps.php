<?php
function show(callable $work): void
{
    try {
        echo json_encode($work(), JSON_UNESCAPED_SLASHES | JSON_PARTIAL_OUTPUT_ON_ERROR), "\n";
    } catch (Throwable $thrown) {
        echo $thrown::class, ': ', $thrown->getMessage(), $thrown->getCode() ? " ({$thrown->getCode()})" : '', "\n";
    }
}

$queue = new SplPriorityQueue;
for ($i = 0; $i < 40; $i++) $queue->insert($i, $i * 7 % 4);
show(fn() => iterator_to_array(clone $queue, false));
$queue->setExtractFlags(SplPriorityQueue::EXTR_BOTH);
show(fn() => [$queue->extract(), $queue->top(), count($queue), $queue->key()]);
show(fn() => $queue->setExtractFlags(0));
foreach ([new SplMinHeap, new SplMaxHeap] as $heap) {
    foreach ([[2, 'a'], [1, 'z'], [2, 'b'], [0, 'q']] as $pair) $heap->insert($pair);
    show(fn() => [serialize($heap), iterator_to_array(unserialize(serialize($heap))), iterator_to_array($heap)]);
    show($heap->top(...));
    show($heap->extract(...));
}

class Talkative extends SplMinHeap
{
    public ?Closure $meddle = null;

    protected function compare($left, $right): int
    {
        echo "$left?$right ";
        $this->meddle?->__invoke();
        return parent::compare($left, $right);
    }
}
$heap = new Talkative;
foreach ([5, 3, 8, 1, 9, 2, 7] as $number) $heap->insert($number);
show(fn() => iterator_to_array(clone $heap, false));
$heap->meddle = fn() => $heap->insert(0);
show(fn() => $heap->insert(4));
show(fn() => [$heap->isCorrupted(), count($heap)]);
show($heap->top(...));
$heap->meddle = null;
$heap->recoverFromCorruption();
print_r($heap);
