<?php

// Recursion through callbacks goes as deep as in PHP, in a fiber too.

function viaMap(int $depth): int
{
    return $depth ? array_map('viaMap', [$depth - 1])[0] + 1 : 0;
}

function viaGenerator(int $depth): Generator
{
    if (!$depth) {
        return yield 0;
    }
    foreach (viaGenerator($depth - 1) as $value) {
        yield $value + 1;
    }
}

function viaEval(int $depth): int
{
    return $depth ? eval('return viaEval($depth - 1) + 1;') : 0;
}

function plain(int $depth): int
{
    return $depth ? plain($depth - 1) + 1 : 0;
}

final class Link
{
    public function __construct(private ?Link $next) {}

    public function __get(string $name): int
    {
        return $this->next ? $this->next->$name + 1 : 0;
    }
}

for ($chain = null, $i = 0; $i <= 8000; $i++) {
    $chain = new Link($chain);
}
var_dump(viaMap(8000), viaGenerator(8000)->current(), $chain->depth, viaEval(8000));
new Fiber(fn() => var_dump(viaMap(2000), viaEval(2000), plain(200000)))->start();
