<?php
// Throws that a trace follows through inlined frames, first with no destructor about and then with some.

function run($make) {
    $hash = 0;
    for ($i = 0; $i < 300; $i++) {
        try {
            $hash += [$make($i), middle($make($i + 1000), $i)][1];
        } catch (NotDeclared | LogicException $e) {
            $hash = ($hash * 3 + $e->getLine() + count($e->getTrace())) % 1000003;
        } catch (RuntimeException $e) {
            echo $e->getMessage(), ' after ', $e->getPrevious()?->getMessage(), "\n";
        }
    }
    return $hash;
}
function middle($held, $i) { try { return new Picky($i, "text $i")->n; } finally { $held = null; } }
class Picky { function __construct(public $n, $text) { if ($n % 3) throw new LogicException($text); } }
echo run(fn($n) => [$n]), "\n";

eval('class Loud {
    function __construct(public $n) { if ($n % 50 == 49) throw new LogicException("unborn"); }
    function __destruct() {
        if ($this->n % 1000 > 290 || $this->n % 50 == 49) echo $this->n, " in ", debug_backtrace()[1]["function"], "\n";
        if ($this->n == 200) throw new RuntimeException("from a destructor");
    }
}');
echo run(fn($n) => new Loud($n)), "\n";
