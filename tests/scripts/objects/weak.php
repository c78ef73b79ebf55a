<?php
class Noisy {
    function __construct(public string $name) {}
    function __destruct() { echo "destruct $this->name\n"; }
}
function attempt(callable $work) {
    try { $work(); } catch (Throwable $e) { echo $e::class, ': ', $e->getMessage(), "\n"; }
}

$object = new stdClass;
$weak = WeakReference::create($object);
var_dump($weak === WeakReference::create($object), $weak);
unset($object);
$successor = new stdClass;
var_dump($weak->get());

$map = new WeakMap;
[$a, $b, $c] = [new stdClass, new stdClass, new stdClass];
$map[$c] = new Noisy('value of c');
$map[$a] = [1];
$map[$b] = 1;
$map[$a][] = 2;
$map[$b]++;
foreach ($map as $key => $value) echo spl_object_id($key), ' => ', json_encode($value), "\n";
unset($key, $value);
$copy = clone $map;
unset($map[$c]);
echo count($map), ' ', count($copy), "\n";
unset($c, $a);
var_dump($copy, isset($map[$b]), isset($map[$successor]));
attempt(fn() => $map[1] = 1);
attempt(fn() => $map[$successor]);
attempt(fn() => $map->property = 1);

echo "a value does not keep its own key alive\n";
$key = new Noisy('key');
$map[$key] = [$key];
gc_collect_cycles();
echo count($map), "\n";
unset($key);
gc_collect_cycles();
echo count($map), "\n";

attempt(fn() => new WeakReference);
attempt(fn() => clone $weak);
