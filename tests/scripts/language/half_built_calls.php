<?php
class Noisy {
    public function __construct(public string $name, ...$rest) {}
    public function __destruct() { echo $this->name, ' '; }
    public function take(...$arguments) {}
}
function noisy(string $name) { return new Noisy($name); }
function take(...$arguments) {}
function fail() { throw new Exception(); }

$expressions = [
    fn() => take(noisy('a'), noisy('b'), take(noisy('c'), noisy('d'), fail())),
    fn() => noisy('outer')->take(noisy('a'), noisy('inner')->take(noisy('b'), fail())),
    fn() => [noisy('element'), take(noisy('a'), [noisy('nested'), take(noisy('b'), fail())])],
    fn() => new Noisy('never', noisy('a'), noisy('object')->take(fail())),
    fn() => take(noisy('a'), ...[noisy('spread')], last: take(noisy('b'), fail())),
    fn() => noisy('left') == take(noisy('a'), true ? noisy('b') : take(), fail()),
];
foreach ($expressions as $expression) {
    try { $expression(); } catch (Exception) { echo "\n"; }
}
for ($i = 0; $i < 3; $i++) {
    try {
        noisy('outer')->take(noisy('a'), take(noisy('b'), throw new Exception()));
    } catch (Exception) { echo "\n"; }
}
