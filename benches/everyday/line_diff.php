<?php
// Compares revisions of a document by their longest common subsequence of lines.
declare(strict_types=1);

final class Change
{
    public function __construct(public readonly string $sign, public readonly string $line) {}
}

/** @return list<Change> */
function diff(array $old, array $new): array
{
    $rows = count($old);
    $columns = count($new);
    $lengths = array_fill(0, $rows + 1, array_fill(0, $columns + 1, 0));
    for ($i = $rows - 1; $i >= 0; $i--) {
        for ($j = $columns - 1; $j >= 0; $j--) {
            $lengths[$i][$j] = $old[$i] === $new[$j] ? $lengths[$i + 1][$j + 1] + 1 : max($lengths[$i + 1][$j], $lengths[$i][$j + 1]);
        }
    }
    $changes = [];
    $i = $j = 0;
    while ($i < $rows || $j < $columns) {
        if ($i < $rows && $j < $columns && $old[$i] === $new[$j]) {
            $changes[] = new Change(' ', $old[$i++]);
            $j++;
        } elseif ($j < $columns && ($i === $rows || $lengths[$i][$j + 1] >= $lengths[$i + 1][$j])) {
            $changes[] = new Change('+', $new[$j++]);
        } else {
            $changes[] = new Change('-', $old[$i++]);
        }
    }
    return $changes;
}

function revise(array $lines): array
{
    for ($edit = 0; $edit < 20; $edit++) {
        $inserted = mt_rand(0, 1) ? [sprintf('    $total += price(%d);', mt_rand(0, 999))] : [];
        array_splice($lines, mt_rand(0, count($lines) - 1), mt_rand(0, 1), $inserted);
    }
    return $lines;
}

mt_srand(5);
$document = array_map(fn(int $n): string => $n % 6 ? "    \$item$n = load($n);" : '}', range(1, 500));
$signs = ['+' => 0, '-' => 0, ' ' => 0];
$patch = '';
for ($revision = 0; $revision < 130; $revision++) {
    $next = revise($document);
    foreach (diff($document, $next) as $change) {
        $signs[$change->sign]++;
        if ($change->sign !== ' ') {
            $patch .= "{$change->sign}{$change->line}\n";
        }
    }
    $document = $next;
}
echo json_encode($signs), ' ', md5($patch), "\n";
