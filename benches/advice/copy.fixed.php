<?php
// copy.php, with the advice followed.
function smooth(array $rows, int $steps): int
{
    $changed = 0;
    for ($step = 0; $step < $steps; $step++) {
        $at = $step % count($rows);
        $before = $rows;
        $old = $before[$at];
        unset($before);
        $rows[$at] = ($old * 3 + $step) % 1000;
        $changed += $rows[$at] !== $old;
    }
    return $changed;
}
echo smooth(range(1, 4000), 500_000), "\n";
