<?php
interface A {}
interface B {}
class Both implements A, B {}

abstract class Wide {
    abstract function union(int $a): int|string|null;
    abstract function classes(Both $a): A|B;
    abstract function intersection(A&B $a): A&B;
    abstract function normalForm((A&B)|null $a): (A&B)|int;
    abstract function iterables(array $a): iterable;
    abstract function objects(self $a): object;
    abstract function itself(): self;
    abstract function late(): static;
    abstract function anything(mixed $a): mixed;
    abstract function nothing(): void;
    abstract function callables(): callable;
    abstract function rest(int $a, string $b);
    abstract function &reference(&$a);
}
final class Narrow extends Wide {
    function union(int|float $a, $more = 1): int {}
    function classes(A $a): A&B {}
    function intersection(A $a): Both {}
    function normalForm(?B $a): Both {}
    function iterables(iterable $a): array|Iterator {}
    function objects(parent $a): static {}
    function itself(): static {}
    function late(): self {}
    function anything($a): ?int {}
    function nothing(): never {}
    function callables(): Closure {}
    function rest(int|string ...$all) {}
    function &reference(&...$all): array {}
}
echo get_class(new Narrow), "\n";

// Each class's signature needs its own heir.
spl_autoload_register(function ($name) {
    echo "loading $name\n";
    if ($name === 'Top') {
        class Top { function next(): Middle {} }
    } elseif ($name === 'Middle') {
        class Middle extends Top { function next(): Bottom {} }
    } else {
        class Bottom extends Middle {}
    }
    echo 'loaded ', get_class(new $name), "\n";
});
new Middle;
