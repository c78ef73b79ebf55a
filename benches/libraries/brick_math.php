<?php // Needs Debian's php-brick-math. Factorials, digits of pi, roots, fractions and loan schedules on the pure-PHP calculator.
set_include_path('/usr/share/php');
error_reporting(E_ALL & ~E_DEPRECATED);
require 'Brick/Math/autoload.php';
require __DIR__ . '/shared.inc';

use Brick\Math\{BigDecimal, BigInteger, BigRational, RoundingMode};
use Brick\Math\Internal\Calculator;

Calculator::set(new Calculator\NativeCalculator());

function report(string $label, string $value): void
{
    echo $label, ': ', substr($value, 0, 20), ' length ', strlen($value), ' ', md5($value), "\n";
}

// arctan(1/x), scaled by $one.
function arccot(int $x, BigInteger $one): BigInteger
{
    $sum = $power = $one->quotient($x);
    for ($k = 3; !$power->isZero(); $k += 2) {
        $power = $power->quotient(-$x * $x);
        $sum = $sum->plus($power->quotient($k));
    }
    return $sum;
}

$n = (int) ($argv[1] ?? 140);

$factorial = BigInteger::one();
for ($i = 2; $i <= 3 * $n; $i++) {
    $factorial = $factorial->multipliedBy($i);
}
report('factorial', (string) $factorial);

$one = BigInteger::ten()->power($n + 10);
$pi = arccot(5, $one)->multipliedBy(16)->minus(arccot(239, $one)->multipliedBy(4));
report('pi', (string) BigDecimal::ofUnscaledValue($pi, $n + 10)->toScale($n, RoundingMode::DOWN));

report('root', (string) BigDecimal::of(2)->sqrt(intdiv($n, 2)));

$harmonic = BigRational::zero();
for ($i = 1; $i <= intdiv($n, 4); $i++) {
    $harmonic = $harmonic->plus("1/$i")->simplified();
}
report('harmonic', (string) $harmonic);

$ids = '';
for ($i = 0; $i < intdiv($n, 4); $i++) {
    $id = BigInteger::fromBase(md5("id$i"), 16);
    $ids .= $id->toBase(36) . $id->mod(97) . $id->shiftedRight(64)->xor(rnd(1 << 30)) . ' ';
}
report('identifiers', $ids);

$ledger = '';
for ($loan = 0; $loan < intdiv($n, 4); $loan++) {
    $balance = BigDecimal::ofUnscaledValue(500000 + rnd(40000000), 2);
    $rate = BigDecimal::of('0.0' . (150 + rnd(700)))->dividedBy(12, 10, RoundingMode::HALF_EVEN);
    $months = pick([24, 36, 60, 120, 240]);
    $growth = $rate->plus(1)->power($months)->toScale(20, RoundingMode::HALF_UP);
    $payment = $balance->multipliedBy($rate)->multipliedBy($growth)->dividedBy($growth->minus(1), 2, RoundingMode::UP);
    while ($balance->isPositive()) {
        $interest = $balance->multipliedBy($rate)->toScale(2, RoundingMode::HALF_EVEN);
        $due = $balance->plus($interest);
        $balance = $due->minus(BigDecimal::min($payment, $due));
        $ledger .= "$interest $balance;";
    }
}
report('loans', $ledger);
