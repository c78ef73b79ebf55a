text <?php
declare(ticks=1, encoding='UTF-8');
namespace A\B {
use C\D as E, \F; use function g\h; use const I\{J, K\L as M,}; use N\{O, function p, const Q};
#[R] const S = 0x1F + 0b11 - 0o17 * 017 / 1_000.5e-3, T = .5;
/** Doc. */ #[A(1, b: 2), C] #[D]
abstract readonly class U extends namespace\V implements W, X\Y {
    use Z, Z2 { Z::a insteadof Z2; a as protected b; Z::list as final; c as new; }
    final protected const int|string class2 = 1, print = 2;
    var $a = [1, 'k' => &$b, ...$c];
    public private(set) ?int $b { final get => $this->b; &set(int $v) { $this->b = $v; } }
    abstract public (A&B)|null $c { get; }
    public function __construct(public readonly A&B &$a, protected int $b = 1 { set => 1; }, array ...$c,) {}
    abstract static function &list(callable $f): static;
}
interface I1 extends I2, I3 {} trait T1 {} enum E1: int implements I1 { case A = 1; case for; }
function &readonly(): ?array { static $a = 1, $b; global $c, $$d, ${'e'}; yield; yield 1 => 2; yield from [1]; }
if ($a) b(); elseif ($c) { d(); } else if ($e) ; else if ($f): g(); elseif ($h): else: endif;
while (1): break 1; endwhile; do continue; while (0);
for ($i = 0, (void) f(); (void) g(), $i < 1; $i++, --$j): endfor;
foreach ($a as $k => &$v) {} foreach ($a as [$b, , 'k' => [$c]]): endforeach; foreach ($a as list(list($b))) ;
switch ($a) { ; case 1: case 2; default: } switch ($a): endswitch;
try { throw new E; } catch (A | \B $e) {} catch (C) {} finally {}
declare(ticks=1): enddeclare; label: goto label; unset($a[1], A::$b,); (void) f(...);
[$a, $b] = list('k' => $c) = array(1, 2); $a = &$b->c; $a ??= $b .= $c **= -$d ** ~$e;
echo $a ? $b : ($c ?: $d ?? $e), !$a instanceof B, (int) @$a <=> 1, $a |> f(...), $a and $b xor $c or $d;
new A()->b()?->c::D::{'e'}::$f::$$g::class; new $a->b[1]::$c(1); new ('A'); new #[A] readonly class(1) extends B {};
$a->{'b'}($c, ...$d)->$e->list; static::f(array: 1)(); 'f'(); "a$b"[0]; A[0]; __DIR__[0]; readonly();
#[A] static function &($a) use ($b, &$c,): void { return; }; fn &($a): int => print $a;
match ($a) { 1, 2, => 3, default => exit(1), }; clone $a; clone($a, ['b' => 1]); clone ($a)->b; die;
isset($a, $b[1],) && empty($c) || eval('1;') || include 'a' . require_once 'b';
echo "a\n\x41\101\u{1F600} $b $c[0] $c[-1] $c[k] $c[$d] $e->f $e?->f {$g['h']} ${i} ${j[1]} ${'k'}", b'\'', `ls $a`;
echo <<<A
    a $b
      {$c->d(<<<'B'
        $e
        B)}
    A; // Comment. ?> text <?= 1, 2 ?>
<?php # Comment.
}
__halt_compiler(); data (
