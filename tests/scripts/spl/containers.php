<?php
function show(callable $work): void
{
    try {
        echo json_encode($work(), JSON_UNESCAPED_SLASHES | JSON_PARTIAL_OUTPUT_ON_ERROR), "\n";
    } catch (Throwable $thrown) {
        echo $thrown::class, ': ', $thrown->getMessage(), $thrown->getCode() ? " ({$thrown->getCode()})" : '', "\n";
    }
}

$object = new ArrayObject(['b' => 2, 'a' => null, 'img10' => 1, 'img2' => 3]);
$object['list'][] = 1;
$object[] = 'end';
show(fn() => [$object, isset($object['a']), $object->offsetExists('a'), count($object), (array) $object]);
unset($object['list']);
$object->ksort(SORT_NATURAL);
show(fn() => $object);
show(fn() => $object->uasort(fn() => $object['x'] = 1));
foreach ($object as &$value) $value = "<$value>";
unset($value);
show(fn() => [$object->exchangeArray(['n' => 1]), serialize($object), $object->serialize()]);
show(fn() => [unserialize(serialize($object)) == $object, $object == new ArrayObject(['n' => 2])]);
$object->setFlags(ArrayObject::ARRAY_AS_PROPS);
$object->n++;
$object->deep['key'] = 'value';
show(fn() => [$object->n, isset($object->m), property_exists($object, 'deep'), $object->getArrayCopy()]);
show(fn() => $object['missing']);
show(fn() => $object[[]]);
show(fn() => $object->setIteratorClass('stdClass'));
$iterator = $object->getIterator();
$iterator['late'] = 1;
$iterator->seek(2);
show(fn() => [$iterator->key(), count(clone $object)]);
show(fn() => $iterator->seek(3));
print_r($iterator);

$bound = new ArrayObject;
$bound[0] = &$variable;
$variable = 2;
$bound['count']++;
unset($bound['absent']['inner']);
show(fn() => [$bound, class_implements($bound), class_implements(RecursiveArrayIterator::class)]);
$asked = new class(['null' => null, 'zero' => 0]) extends ArrayObject {
    public function offsetGet($key): mixed { echo 'get '; return 5; }
};
show(fn() => [isset($asked['null']), empty($asked['zero']), $asked['null'] ?? 1, $asked['zero'] ?? 1]);

class Point { public $x = 1; protected $hidden = 2; }
$view = @new ArrayObject($point = new Point);
$view['x'] = 5;
show(fn() => [$point->x, count($view), iterator_to_array($view)]);
show(fn() => $view->append(1));

$storage = new SplObjectStorage;
[$a, $b, $c] = [new stdClass, new Point, new stdClass];
$storage[$a] = 'first';
$storage[$b] = null;
$storage->attach($c, [3]);
foreach ($storage as $index => $member) echo $index, $member::class, json_encode($storage->getInfo()), "\n";
$others = new SplObjectStorage;
$others[$a] = $others[$c] = 0;
$copy = clone $storage;
show(fn() => [$copy == $storage, $copy->removeAllExcept($others), $copy == $storage, $copy->removeAll($others)]);
$storage->rewind();
$storage->seek(2);
$storage->setInfo('third');
show(fn() => [$storage[$c], serialize($storage), $storage->serialize(), count(unserialize(serialize($storage)))]);
show(fn() => $copy[$a]);
$copy->unserialize($others->serialize());
print_r($copy);
foreach ($copy as $member) unset($copy[$member]);
show(fn() => count($copy));
$byClass = new class extends SplObjectStorage {
    public function getHash($object): string { return $object::class; }
};
show(fn() => $byClass->addAll($storage));

class Sentinel { public $holder; public function __destruct() { echo 'freed ', $this->holder::class, "\n"; } }
$holders = [
    fn($s) => new ArrayObject([$s]),
    fn($s) => SplFixedArray::fromArray([$s]),
    fn($s) => [$h = new SplQueue, $h->push($s)][0],
    fn($s) => [$h = new SplPriorityQueue, $h->insert($s, 1)][0],
    fn($s) => [$h = new SplObjectStorage, $h[$s] = 1][0],
    fn($s) => new CallbackFilterIterator(new EmptyIterator, fn() => $s),
    fn($s) => new RecursiveIteratorIterator(new RecursiveArrayIterator([$s])),
];
foreach ($holders as $holder) {
    $sentinel = new Sentinel;
    $sentinel->holder = $holder($sentinel);
    unset($sentinel);
    gc_collect_cycles();
    echo "collected\n";
}
