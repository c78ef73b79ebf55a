<?php
use BcMath\Number;

function attempt(callable $work): void
{
    try {
        $result = $work();
        echo $result instanceof Number ? "$result/$result->scale" : json_encode($result), "\n";
    } catch (Throwable $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}

mt_srand(1);
$digits = fn (int $most) => substr(implode(array_map(fn () => mt_rand(), range(0, 5))), 0, mt_rand(0, $most));
$random = fn () => ['', '-', '+'][mt_rand(0, 2)] . $digits([1, 3, 25][mt_rand(0, 2)]) . '.' . $digits([1, 4, 22][mt_rand(0, 2)]);
$results = [];
for ($round = 0; $round < 1500; $round++) {
    [$left, $right, $scale] = [$random(), $random() . '5', mt_rand(0, 24)];
    foreach (['bcadd', 'bcsub', 'bcmul', 'bcdiv', 'bcmod', 'bccomp', 'bcdivmod'] as $function) {
        $results[$function][] = $function($left, $right, $scale);
    }
    $results['bcpow'][] = bcpow($right, (string) mt_rand(-3, 5), $scale);
    $results['bcsqrt'][] = bcsqrt(ltrim($left, '-'), $scale);
    $results['bcround'][] = [bcround($left, mt_rand(-4, 4), RoundingMode::cases()[$round % 8]), bcfloor($left), bcceil($left)];
    [$a, $b] = [new Number($left), new Number($right)];
    $results['operators'][] = implode(' ', [$a + $b, $a - $right, 3 * $a, $a / $b, $a % $b, $b ** -2, $a ** 3, $a <=> $b, -$a]);
}
foreach ($results as $name => $all) {
    echo $name, ' ', md5(json_encode($all)), "\n";
}

$price = new Number('1.50');
var_dump($price, unserialize(serialize($price)) == $price, (bool) new Number('0.0'), clone $price == '1.5');
$count = new Number(9);
$count++;
array_map(attempt(...), [
    fn () => $count, fn () => $price / 3, fn () => $price->sqrt(), fn () => $price->div(7, 3), fn () => $price->round(4), fn () => $price->divmod('0.4'),
    fn () => $price + 'x', fn () => $price + [], fn () => $price << 1, fn () => $price ** '0.5', fn () => $price / 0, fn () => $price->add([]),
    fn () => $price->value = '2', fn () => $count->powmod(3, 7), fn () => bcpowmod('-5', '3', '7'), fn () => bcadd('1e3', '1'), fn () => bcpow('0', '-1'),
    fn () => [bcscale(3), bcdiv('1', '3'), ini_get('bcmath.scale')],
]);
