<?php
// foreach keeps what current() gave until just before next(), whatever the loop does with its variable.
class Noisy {
    static $log = '';
    function __construct(public int $number) {}
    function __destruct() {
        self::$log .= 'd';
        if ($this->number === 350) throw new Exception('from a destructor');
    }
}

class Source implements Iterator {
    private int $at = 0;
    function __construct(private int $count, private Closure $make) {}
    function current(): mixed { return ($this->make)($this->at); }
    function key(): mixed { return $this->at; }
    function next(): void { Noisy::$log .= 'n'; $this->at++; }
    function rewind(): void {}
    function valid(): bool { return $this->at < $this->count; }
    function __destruct() { Noisy::$log .= 'S'; }
}

function drop(Source $source) { foreach ($source as $value) { unset($value); Noisy::$log .= 'b'; } }
function keep(Source $source) { foreach ($source as $key => $value) Noisy::$log .= 'b'; }
function unpack_each(Source $source) { foreach ($source as $key => [, $number]) Noisy::$log .= 'b'; }
function stop(Source $source) { foreach ($source as $key => $value) { $value = 0; if ($key === 200) break; } }

function show(string $loop, int $count, Closure $make) {
    Noisy::$log = '';
    try { $loop(new Source($count, $make)); } catch (Exception $thrown) { echo $thrown->getMessage(), ': '; }
    echo $loop, ' ', substr(Noisy::$log, 0, 9), ' ', substr(Noisy::$log, -9), ' ', crc32(Noisy::$log), "\n";
}

foreach (['drop', 'keep', 'stop'] as $loop) {
    show($loop, 300, fn($at) => new Noisy($at));
    show($loop, 300, fn($at) => [new Noisy($at), $at, [new Noisy($at)]][$at % 3]);
}
show('unpack_each', 300, fn($at) => [new Noisy($at), $at]);
show('drop', 400, fn($at) => new Noisy($at));
