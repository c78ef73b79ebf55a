<?php
$lost = unserialize('O:4:"Gone":1:{s:4:"size";i:3;}');
function attempt($action) {
    try { var_dump($action()); } catch (Error $e) { echo $e->getMessage(), "\n"; }
}
function size($object) { return $object->size; }
var_dump($lost->size, isset($lost->size), size(new __PHP_Incomplete_Class), property_exists($lost, 'size'));
attempt(fn() => $lost->size = 1);
attempt(fn() => $lost->list[] = 1);
attempt(function () use ($lost) { unset($lost->size); });
attempt(fn() => $lost->grow());
attempt(fn() => is_callable([$lost, 'grow']));
foreach ($lost as $name => $value) echo "$name=$value\n";
echo serialize($lost), "\n";
