<?php
require __DIR__ . '/attempt.inc';

interface Labelled { public string $label { get; } }
trait Counting { public int $reads = 0 { get => $this->reads++; } }
class Item implements Labelled {
    use Counting;
    public string $label { get => __PROPERTY__ . ' ' . __FUNCTION__ . ' ' . __METHOD__; }
    public int $unset { get => $this->unset; }
    public int $coerced { get => '12'; }
    public int $wrong { get => 'text'; }
    public $items { get { yield 1; yield 2; } }
    public $counted { get { static $calls = 0; return ++$calls; } }
    public $failing { get => throw new Exception(new Exception()->getTraceAsString()); }
    public $nested = 1 { get => $this->nested + $this->read(); }
    protected $guarded { get => 'guarded'; }
    function __construct(public int $size = 1 { set => max($value, 0); }) {}
    function __get($name) { return "magic $name"; }
    function read() { static $depth = 0; return $depth++ < 2 ? $this->nested : 0; }
}
$item = new Item(-5);
foreach (['label', 'size', 'reads', 'reads', 'unset', 'coerced', 'wrong', 'counted', 'counted', 'failing', 'nested', 'guarded'] as $name) {
    attempt(fn() => $item->$name);
}
attempt(
    fn() => iterator_to_array($item->items),
    fn() => [$item->size = -3, $item->size, $item->size += 4, $item->size--, --$item->size, $item->size ??= 9],
    fn() => $item->size = '7',
    fn() => $item->size = 'seven',
    function () use ($item) { $alias = &$item->size; },
    function () use ($item) { $item->label = &$other; },
    fn() => [isset($item->label), empty($item->size)],
    fn() => isset($item->unset),
);

class Shown {
    public $plain = 1;
    public $backed = 2 { get => 10 * $this->backed; }
    public $virtual { get => 3; }
    public $sink { set {} }
    private $hidden { get => 4; }
    function inside() { return get_object_vars($this); }
}
$shown = new Shown;
var_dump($shown);
var_export($shown);
print_r($shown);
attempt(
    fn() => $shown,
    fn() => (array) $shown,
    fn() => get_object_vars($shown),
    $shown->inside(...),
    fn() => get_mangled_object_vars($shown),
    fn() => get_class_vars('Shown'),
    fn() => serialize($shown),
    fn() => unserialize(serialize($shown))->backed,
    fn() => unserialize('O:5:"Shown":1:{s:7:"virtual";i:1;}'),
    fn() => [clone $shown == $shown, property_exists($shown, 'virtual')],
    fn() => isset($shown->sink),
    function () use ($shown) { foreach ($shown as $name => $value) echo "$name=$value "; },
    function () use ($shown) { foreach ($shown as $name => &$value) echo "$name "; },
);

class Plain { public $value = 1; }
class Doubling extends Plain { public $value { get => 2 * parent::$value::get(); set { parent::$value::set($value + 1); } } }
$doubling = new Doubling;
$doubling->value = 4;
var_dump($doubling->value);

class Clumsy extends Plain { public $value { get => parent::$value::get(1); set { parent::$value::set(); } } }
class Orphan { public $value { get => parent::$value::get(); } }
attempt(fn() => new Clumsy()->value, fn() => new Clumsy()->value = 1, fn() => new Orphan()->value);
