<?php
function leaf($n) {
    debug_print_backtrace();
    yield 1;
    debug_print_backtrace();
    throw new Exception('leaf');
}
class Middle {
    function walk($label) {
        yield from leaf(2);
    }
}
function top() {
    yield from (new Middle)->walk('m', 'extra');
}
try {
    foreach (top() as $value) echo $value, "\n";
} catch (Exception $e) {
    echo $e->getTraceAsString(), "\n";
}

echo "An iterator's methods are called from the generator\n";
class Loud extends ArrayIterator {
    function current(): mixed { debug_print_backtrace(); return parent::current(); }
}
function over($source) { yield from $source; return 'done'; }
echo implode(',', iterator_to_array(over(over(new Loud([7]))))), "\n";

echo "A generator that has ended\n";
$spent = over([]);
$spent->valid();
try { over($spent)->current(); } catch (Error $e) { echo $e->getMessage(), "\n"; }

echo "One that another has run into an exception\n";
function failing() { yield 1; throw new Exception('first'); }
[$one, $two] = [over($shared = failing()), over($shared)];
$one->current() + $two->current();
try { $one->next(); } catch (Exception $e) { echo $e->getMessage(), "\n"; }
try { $two->current(); } catch (ClosedGeneratorException $e) { echo $e->getMessage(), "\n"; }

echo "Resuming the middle of a chain\n";
$middle = over((function () { yield 'a'; yield 'b'; })());
$outer = over($middle);
echo $outer->current();
for ($i = 0; $i < 2; $i++) { $middle->next(); echo $middle->current(); }

echo "\nExceptions on the way in are chained\n";
class Bomb { function __construct($n = 0) {} function __destruct() { throw new Exception('bomb'); } }
function holding() { yield from [0, new Bomb]; }
function early() { throw new Exception('early'); yield; }
foreach ([holding(), early()] as $generator) {
    try {
        $generator->throw(new Exception('thrown'));
    } catch (Exception $e) {
        echo $e->getMessage(), ' after ', $e->getPrevious()->getMessage(), "\n";
    }
}

echo "An object that was never constructed is not destructed\n";
(function () { new Bomb(yield); })()->current();
