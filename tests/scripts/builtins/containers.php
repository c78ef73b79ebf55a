<?php
require __DIR__ . '/attempt.inc';

$list = new ArrayObject(['b' => 2, 'a' => null]);
$list[] = 3;
$list['c'] = 1;
unset($list[0]);
attempt(fn() => [$list, count($list), isset($list['a']), $list->offsetExists('a'), (array) $list, json_encode($list), $list == clone $list]);
attempt(fn() => $list['none'], fn() => $list[[]], fn() => new ArrayObject(1));
$list->ksort();
foreach ($list as $key => $value) {
    echo "$key=$value\n";
}
$iterator = $list->getIterator();
$iterator->seek(1);
$list['b'] = 9;
attempt(fn() => [$iterator->key(), $iterator->current()], fn() => $iterator->seek(5), fn() => $list->exchangeArray([]));

$storage = new SplObjectStorage;
[$first, $second] = [new stdClass, new stdClass];
$storage[$first] = 'one';
$storage->attach($second);
foreach ($storage as $index => $object) {
    attempt(fn() => [$index, $object === $first, $storage->getInfo()]);
}
unset($storage[$second]);
attempt(fn() => [$storage, count($storage), isset($storage[$second]), $storage[$first]], fn() => $storage[$second], fn() => $storage[1]);
attempt(fn() => iterator_to_array(new EmptyIterator), fn() => new EmptyIterator()->key());
$list['nested']['inner'] = 1;
$list[][] = 2;
attempt($list->getArrayCopy(...));
