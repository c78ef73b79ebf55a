<?php
// Generators that a trace inlines, and that change their habits late.

function numbers($from, $to) { for ($i = $from; $i < $to; $i++) yield $i; }
function map($source, $f) { foreach ($source as $key => $value) yield $key => $f($value); }
function keep($source, $f) { foreach ($source as $key => $value) if ($f($value)) yield $key => $value; }
function chunks($source, $size) {
    $chunk = [];
    foreach ($source as $value) {
        $chunk[] = $value;
        if (count($chunk) == $size) { yield $chunk; $chunk = []; }
    }
    return count($chunk);
}
function digest($source) {
    $hash = 0;
    foreach ($source as $key => $value) $hash = crc32($hash . json_encode([$key, $value]));
    return $hash;
}

echo digest(map(map(numbers(0, 400), fn($x) => $x < 300 ? $x : "s$x"), fn($x) => $x === 200 ? 0.5 : $x)), "\n";
echo digest(keep(numbers(0, 900), fn($x) => $x % 7 == 0 || $x % 100 > 90)), "\n";
echo digest($chunks = chunks(numbers(0, 500), 3)), ' ', $chunks->getReturn(), "\n";

function keys($n) {
    for ($i = 0; $i < $n; $i++) {
        if ($i % 90 == 89) yield $i * 3 => 'jump';
        elseif ($i % 70 == 69) yield "k$i" => 'name';
        else yield $i;
    }
}
echo digest(keys(400)), "\n";

// The value being built is held across the yield.
function held($n) { while ($n--) $all = [$n, "v$n", yield $n, yield -$n]; yield $all; }
echo digest(held(200)), "\n";

function delegating($n) { for ($i = 0; $i < $n; $i++) { if ($i > 150 && $i % 9 == 0) yield from numbers(0, $i % 4); yield $i; } }
echo digest(delegating(300)), "\n";

function failing($n) { for ($i = 0; ; $i++) { if ($i == $n) throw new Exception("at $i"); yield $i; } }
$failing = failing(333);
try { digest(map($failing, fn($x) => $x + 1)); } catch (Exception $e) { echo $e->getMessage(), ' ', count($e->getTrace()), "\n"; }
var_dump($failing->valid());

// It sees itself running, and a collection while it runs frees nothing of its own.
function reflective(&$self) {
    $own = new stdClass;
    $own->cycle = $own;
    for ($i = 0; $i < 300; $i++) {
        $seen = $i ? $self->current() : null;
        if ($i == 250) {
            gc_collect_cycles();
            try { foreach ($self as $_); } catch (Throwable $e) { echo $e->getMessage(), "\n"; }
            echo implode(' ', array_column(debug_backtrace(), 'function')), "\n";
        }
        yield [$seen[1] ?? null, $i, isset($own->cycle)];
    }
}
$self = null;
$self = reflective($self);
echo digest($self), "\n";

class Loud { function __construct(public $n) {} function __destruct() { if ($this->n % 97 == 0) echo "free $this->n\n"; } }
function loud($n) { for ($i = 0; $i < $n; $i++) { $local = new Loud($i + 1000); yield new Loud($i); } }
foreach (loud(400) as $i => $_) { unset($_); if ($i % 97 == 0) echo "saw $i\n"; if ($i == 388) break; }
echo "done\n";

function impatient() { yield $GLOBALS['impatient']->current(); }
try { ($impatient = impatient())->current(); } catch (Error $e) { echo $e->getMessage(), "\n"; }
