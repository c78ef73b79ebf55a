<?php
function show(callable $work): void
{
    try {
        echo json_encode($work(), JSON_UNESCAPED_SLASHES | JSON_PARTIAL_OUTPUT_ON_ERROR), "\n";
    } catch (Throwable $thrown) {
        echo $thrown::class, ': ', $thrown->getMessage(), $thrown->getCode() ? " ({$thrown->getCode()})" : '', "\n";
    }
}

class Loud extends ArrayIterator
{
    public function rewind(): void { echo 'R'; parent::rewind(); }
    public function valid(): bool { echo 'V'; return parent::valid(); }
    public function current(): mixed { echo 'C'; return parent::current(); }
    public function key(): string|int|null { echo 'K'; return parent::key(); }
    public function next(): void { echo 'N'; parent::next(); }
    public function seek(int $offset): void { echo 'S'; parent::seek($offset); }
}
function letters(): Loud { return new Loud(['a' => 'x1', 'b' => 'y', 'c' => 'z22']); }
function numbers(): Generator { yield 1; yield 2; }

show(fn() => iterator_to_array(new IteratorIterator(letters())));
show(fn() => iterator_to_array(new LimitIterator(letters(), 1, 1)));
show(fn() => iterator_to_array(new LimitIterator(new InfiniteIterator(letters()), 2, 3), false));
show(fn() => iterator_to_array(new NoRewindIterator(letters())));
show(fn() => iterator_to_array(new CallbackFilterIterator(letters(), fn($value, $key) => $key !== 'b')));
show(fn() => new LimitIterator(letters(), 1, 1)->seek(2));
show(fn() => new IteratorIterator(new ArrayObject([1, 2]))->count());
foreach (range(0, 4) as $mode) {
    $regex = new RegexIterator(new ArrayIterator(['x1y', 'y', 'z2 2', []]), '/\d/', $mode);
    $regex->replacement = '#';
    show(fn() => iterator_to_array($regex));
}
show(fn() => iterator_to_array(new RegexIterator(letters(), '/b/', flags: RegexIterator::USE_KEY | RegexIterator::INVERT_MATCH)));
show(fn() => new RegexIterator(letters(), '/(/'));

$joined = new AppendIterator;
foreach ([new EmptyIterator, letters(), numbers()] as $part) $joined->append($part);
foreach ($joined as $key => $value) echo " {$joined->getIteratorIndex()}:$key=$value ";
$caching = new CachingIterator(letters(), CachingIterator::FULL_CACHE | CachingIterator::TOSTRING_USE_KEY);
foreach ($caching as $value) echo $caching, $caching->hasNext() ? ', ' : "\n";
show(fn() => [$caching->getCache(), $caching['b'], count($caching)]);
show(fn() => new CachingIterator(numbers())->getCache());
foreach ([0, 1, 2, 3] as $flags) {
    $multiple = new MultipleIterator($flags);
    $multiple->attachIterator(new ArrayIterator(['p', 'q', 'r']), 'letter');
    $multiple->attachIterator(numbers(), 'number');
    foreach ($multiple as $keys => $values) echo json_encode([$keys, $values]);
    echo "\n";
}

class Walker extends RecursiveIteratorIterator
{
    public function beginIteration(): void { echo '<'; }
    public function endIteration(): void { echo ">\n"; }
    public function beginChildren(): void { echo "({$this->getDepth()}"; }
    public function endChildren(): void { echo "{$this->getDepth()})"; }
    public function nextElement(): void { echo ' '; }
}
$tree = fn() => new RecursiveArrayIterator(['a' => 1, 'b' => ['c' => 2, 'd' => ['e' => 3], 'f' => []], 'g' => 4]);
foreach ([0, 1, 2] as $mode) {
    foreach ([-1, 1] as $depth) {
        $walker = new Walker($tree(), $mode);
        $walker->setMaxDepth($depth);
        foreach ($walker as $key => $_) echo $key;
    }
}
foreach (new RecursiveTreeIterator($tree()) as $key => $line) echo "$line ($key)\n";
$keys = fn($iterator) => array_keys(iterator_to_array(new RecursiveIteratorIterator($iterator, 1)));
show(fn() => $keys(new ParentIterator($tree())));
show(fn() => $keys(new RecursiveCallbackFilterIterator($tree(), fn($_, $key) => $key !== 'd')));
show(fn() => $keys(new RecursiveRegexIterator($tree(), '/[23]/')));
show(fn() => new RecursiveIteratorIterator(letters()));
show(fn() => new class extends IteratorIterator { public function __construct() {} }->valid());
