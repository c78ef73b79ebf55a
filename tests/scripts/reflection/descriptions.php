<?php
namespace N;
use Other\Thing;
interface I { const X = 1; function m(int $a); }
abstract class P { protected static $s = [1,'a'=>[2]]; private function priv() {} function __construct() {} function o() {} abstract function ab(); function inh() {} }
/** doc */
final class C extends P implements I, \Countable {
  /** cd */ final protected const int Y = 2; const A = [1], S = 'str', B = true, O = E::A, N = null;
  /** pd */ public ?int $a = 1; public private(set) string $b = 'a long string that goes on and on'; public $c = self::Y * 2; public $d;
  public int $h { get => 1; final set { } }
  function __construct(public readonly iterable $it = [], ?iterable $n = null, iterable|null $u = null) {}
  /** md */
  function m(int $a, $b = new Thing(1, x: 2), &$c = FOO, $d = \PHP_INT_MAX, $e = self::Y, $f = 1.0, $g = "a'\n", $h = [1, 2], $i = ['a' => true, 5 => null], $j = Thing::Z, ...$r): static {}
  function count(): int { return 0; } function o() {} function ab() {} static function &st(): (I&P)|null {}
}
enum E: string { /** case */ case A = 'a'; const K = self::A; }
trait T { abstract static function x(); }
echo new \ReflectionClass(C::class), new \ReflectionClass(E::class), new \ReflectionClass(I::class), new \ReflectionClass(T::class), new \ReflectionObject((object) ['a' => 1]);
$x = 1; echo new \ReflectionFunction(function ($a) use ($x) { static $z; }), new \ReflectionFunction('preg_match'), new \ReflectionMethod('ArrayObject', 'count'), new \ReflectionFunction('time');
#[Thing(1, b: [1, 'x'], c: Thing::A), Thing] function f() {} echo new \ReflectionFunction('N\f'), implode((new \ReflectionFunction('N\f'))->getAttributes());
const K = 1.5; echo new \ReflectionConstant('N\K'), new \ReflectionConstant('E_ALL');
foreach ((new \ReflectionMethod(C::class, '__construct'))->getParameters() as $p) echo $p->getType(), get_class($p->getType()), "\n";
