<?php
// Destructors run at PHP's moments when a handler lets go of the last owner, and a repeated callback sees a fresh frame.

class Noisy {
    public $other;
    public $list = [];
    function __construct(public string $name) {}
    function __destruct() { echo "~$this->name "; }
    function next(): static { return new static("$this->name'"); }
}

function leave(Noisy $first, $kept, Noisy $second): string {
    $local = new Noisy('local');
    return $first->name;
}

$holder = new Noisy('holder');
for ($round = 0; $round < 3; $round++) {
    echo leave(new Noisy('first'), $holder, new Noisy('second')), ' ';
    echo (new Noisy('read'))->next()->name, ' ';
    echo [new Noisy('element'), 5][1], ' ';
    echo count([new Noisy('counted')]), ' ';
    $holder->other = new Noisy("other$round");
    $holder->list[0] = new Noisy("listed$round");
    $holder->next()->other = $round;
    $copy = $kept = new Noisy("kept$round");
    unset($copy);
    echo "end\n";
}

function fresh($value, $extra = 'default') {
    $seen = [isset($a), isset($b), isset($c), isset($d), isset($e), isset($f), $extra];
    $a = $b = $c = $d = $e = $f = $value;
    return json_encode($seen);
}
echo implode("\n", array_map('fresh', [1, 2])), "\n", implode("\n", array_map('fresh', [1, 2], ['x'])), "\n";
echo count(array_filter([1, 2, 3], fn ($n) => new Noisy("verdict$n"))), "\n";

$shared = 1;
$values = [3, &$shared, 2];
echo json_encode(array_map(function ($n) { return ++$n; }, $values)), " $shared\n";
try {
    usort($values, fn ($a, $b) => throw new Exception("$a $b"));
} catch (Exception $exception) {
    echo $exception->getMessage(), ' in ', $exception->getTrace()[1]['function'], "\n";
}

$record = ['a' => 1, 'b' => &$shared];
next($record);
$merged = array_merge($record, [5 => 'x', 'a' => 2], ['c' => 3]);
$merged[] = $shared = 8;
echo key($merged), json_encode([$merged, $record]), "\n";
echo sprintf('%02d|%03d|%02d|%s|%d|%1$s|%d', 5, -5, 123, 1.5, '7', 0), htmlspecialchars("a<'b'>&\"", ENT_COMPAT), "\n";
