<?php
require __DIR__ . '/attempt.inc';

interface Shape {}
interface Solid extends Shape {}
trait Mixin {}
class Base implements Solid {
    public $open = 1;
    protected $guarded = 2;
    private $hidden = 3;
    public static $shared = 4;
    function open() { return [get_object_vars($this), get_class_vars(self::class), get_class_methods($this)]; }
    private function hidden() {}
    static function called() { return get_called_class(); }
}
class Derived extends Base {
    use Mixin;
    public int $typed;
    protected function guarded() {}
}
$object = new Derived;
echo json_encode([get_object_vars($object), get_class_vars('Derived'), get_class_methods('Derived')]), "\n";
echo json_encode($object->open()), "\n", json_encode(get_mangled_object_vars($object)), "\n";
echo json_encode([class_implements($object), class_parents($object), class_uses($object), class_uses('Base')]), "\n";
var_dump(Derived::called(), get_parent_class($object), get_parent_class('Base'));
foreach ([$object, 'Derived', 'Base', 'Missing'] as $subject) {
    echo json_encode([
        is_a($subject, 'shape'), is_a($subject, 'Base', true), is_subclass_of($subject, 'Base'),
        method_exists($subject, 'HIDDEN'), method_exists($subject, 'guarded'),
        property_exists($subject, 'hidden'), property_exists($subject, 'shared'),
    ]), "\n";
}
var_dump(spl_object_id($object), spl_object_hash($object));

var_dump(class_alias('Derived', 'Other'), new Other instanceof Derived, Other::called());
var_dump(class_alias('Base', 'other'), class_alias('Missing', 'Another'), class_implements('Missing'));
echo implode(' ', [...array_slice(get_declared_classes(), -3), ...get_declared_traits()]), "\n";

attempt(fn() => get_class());
attempt(fn() => get_called_class());
attempt(fn() => get_class_methods('Missing'));
attempt(fn() => get_class_vars('Missing'));
attempt(fn() => method_exists(1, 'name'));
attempt(fn() => get_parent_class([]));
attempt(fn() => class_implements(1));
attempt(fn() => class_parents(1));
