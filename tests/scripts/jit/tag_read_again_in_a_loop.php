<?php
// In each loop the value stays the same while its type is asked again, so nothing may be read from it before the loop.
function sizes(array $annotations): int
{
    $found = 0;
    foreach (['method', 'class'] as $element) {
        foreach (['small', 'medium', 'large', 'huge'] as $size) {
            if (isset($annotations[$element][$size])) {
                $found++;
                break 2;
            }
        }
    }
    return $found;
}

class Holder
{
    public $value;
    public $other;

    function drain(Holder $peer, int $turns): int
    {
        $sum = 0;
        for ($row = 0; $row < 3; $row++) {
            for ($i = 0; $i < $turns; $i++) {
                $value = $this->value;
                $sum += is_array($value) ? count($value) : 1;
                $peer->value = null;
            }
        }
        return $sum;
    }
}

function overwritten(array $cells, int $number, int $at): int
{
    $sum = 0;
    for ($i = 0; $i < 4; $i++) {
        $cells[$i] = $number;
        $cells[$at] = null;
        $cell = $cells[$i];
        $sum += is_array($cell) ? count($cell) : 1;
    }
    return $sum;
}

$kinds = [['group' => 1], [], null, ['large' => 1], 7];
$totals = [0, 0, 0];
for ($turn = 0; $turn < 6000; $turn++) {
    $totals[0] += sizes(['method' => $kinds[$turn % 3], 'class' => $kinds[$turn % 4]]);
    $holder = new Holder;
    $holder->value = $kinds[$turn % 5];
    $totals[1] += $holder->drain(new Holder, 4);
    $totals[2] += overwritten(['a', 'b', 'c', 'd', [1]], $turn, $turn % 5);
}
echo implode(' ', $totals), "\n";
