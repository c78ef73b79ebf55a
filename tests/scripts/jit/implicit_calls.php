<?php
// Hooks, ArrayAccess and Iterator methods that a trace inlines, with exits inside them and between them.

class Celsius {
    public $degrees = 0 {
        get => $this->degrees > 250 ? $this->degrees + 0.5 : $this->degrees;
        set { if ($value == 333) throw new RangeException('hot'); $this->degrees = $value; }
    }
    public $twice { get => $this->degrees * 2; }
}
class Frozen extends Celsius { public $twice { get => -1; } }
function hooks() {
    for ($i = $sum = 0, $it = new Celsius; $i < 400; $i++) {
        if ($i == 360) $it = new Frozen;
        try { $it->degrees = $i; } catch (RangeException $e) { echo $e->getTrace()[0]['function'], ' ', $e->getTrace()[0]['line'], "\n"; }
        $sum += $it->twice;
    }
    return $sum;
}
var_dump(hooks());

class Ring implements ArrayAccess {
    private $items = [];
    function offsetGet($at): mixed { return $this->items[$at % 8] ?? "none"; }
    function offsetSet($at, $value): void { $this->items[($at ?? 7) % 8] = $value; }
    function offsetExists($at): bool { return true; }
    function offsetUnset($at): void {}
}
function offsets($ring) {
    for ($i = 0, $text = ''; $i < 300; $i++) {
        $ring[$i] = $i < 200 ? $i : [$i];
        $ring[] = "end$i";
        $text = md5($text . json_encode($ring[$i + 5]));
        if ($i == 280) $ring = [];
        if ($i > 279) $ring += array_fill(0, 310, 1);
    }
    return $text;
}
echo offsets(new Ring), "\n";

class Loud { function __construct(public $n) {} function __destruct() { if ($this->n % 89 == 0) echo "free $this->n\n"; } }
class Walk implements Iterator {
    protected $at;
    function __construct(private $end) {}
    function rewind(): void { $this->at = 0; }
    function valid(): bool { return $this->at < $this->end; }
    function current(): mixed { return $this->at < 150 ? $this->at : new Loud($this->at); }
    function key(): mixed { if ($this->at == 356) throw new Exception('no key'); return $this->at < 250 ? $this->at : "k$this->at"; }
    function next(): void { $this->at++; }
}
class Stride extends Walk { function next(): void { for ($i = 0; $i < 3; $i++) $this->at++; } }
function walk($walk) {
    $sum = 0;
    foreach ($walk as $value) $sum += is_int($value) ? $value : 1;
    try {
        foreach ($walk as $key => $value) $sum += strlen($key);
    } catch (Exception $e) {
        echo $e->getMessage(), "\n";
    }
    return $sum;
}
echo walk(new Walk(400)), "\n", walk(new Stride(700)), "\n";
