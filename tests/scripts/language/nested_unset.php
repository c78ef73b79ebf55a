<?php
// unset() makes the properties that it passes through, unless they have a type.
set_error_handler(function ($level, $message) { echo "[$message] "; });
class Declared { public $plain; public array $typed; }

$object = new stdClass;
unset($object->a->b, $object->c['d'], $object->e);
echo json_encode($object), "\n";

$object = new Declared;
unset($object->plain);
unset($object->plain->a, $object->typed['a'], $object->dynamic->a->b);
echo json_encode($object), "\n";

$list = [];
unset($list['a']->b, $list['c']['d'], $missing->a, $absent->a->b);
echo json_encode($list), "\n";

try { $closure = fn() => 1; unset($closure->a->b); } catch (Error $error) { echo $error->getMessage(), "\n"; }
