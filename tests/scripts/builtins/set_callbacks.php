<?php
// Differences and intersections ask their callbacks what PHP asks, even callbacks that give no order.
function attempt(callable $action): void
{
    try {
        echo json_encode($action()), "\n";
    } catch (Throwable $error) {
        echo get_class($error), ": ", $error->getMessage(), "\n";
    }
}

$answers = [fn($a, $b) => $a <=> $b, fn($a, $b) => $a === $b ? 0 : 1, fn($a, $b) => $a > $b, fn($a, $b) => -1];
$left = ['p' => 4, 'q' => 1, 7 => 1, 'r' => 3];
$right = ['r' => 3, 'p' => 1, 2 => 5];
foreach ($answers as $answer) {
    $ask = function ($a, $b) use ($answer) {
        echo "$a$b ";
        return $answer($a, $b);
    };
    foreach (['diff', 'intersect'] as $kind) {
        foreach (["u$kind", "{$kind}_ukey", "{$kind}_uassoc", "u{$kind}_assoc"] as $name) {
            attempt(fn() => @"array_$name"($left, $right, $ask));
        }
        attempt(fn() => @"array_u{$kind}_uassoc"($left, $right, $left, $ask, $ask));
    }
}
attempt(fn() => array_udiff_uassoc([2, 1], [2, 1], $answers[2], $answers[2]));
attempt(fn() => array_intersect([[1], 'b'], ['Array']));
attempt(fn() => array_diff([[1], 'b'], ['c'], ['d']));
attempt(fn() => array_diff(['a'], ['a', [1]]));
$kept = array_intersect([5 => 'a', 9 => 'b'], ['a']);
$kept[] = 'next';
attempt(fn() => $kept);
attempt(fn() => array_merge_recursive(['k' => (object) ['n' => 1]], ['k' => (object) ['n' => 2]], ['k' => null]));
attempt(fn() => array_sum([10, STDERR]));
