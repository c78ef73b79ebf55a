<?php
require __DIR__ . '/attempt.inc';

interface Shape { function area(); public int $sides { get; } }
trait Named { #[Override] function name() { return 'trait'; } }
trait Demanding { abstract function wanted(); }
abstract class Base {
    protected $size = 1;
    static $made = 0;
    abstract function __construct();
    function name() { return 'base'; }
    protected static function make() {}
    private function secret() {}
}
class Square extends Base implements Shape, Countable {
    use Named, Demanding;
    #[Override] public $size = 2;
    #[Override] static $made = 1;
    #[Override] function __construct(#[Override] public int $sides = 4) {}
    #[Override] function area() { return $this->size ** 2; }
    #[Override] function count(): int { return $this->sides; }
    #[Override] static function make() { return new static; }
    #[Override] function wanted() { return 'wanted'; }
}
enum Unit implements JsonSerializable { case One; #[Override] function jsonSerialize(): mixed { return 1; } }
$square = Square::make();
attempt($square->area(...), $square->name(...), $square->wanted(...), fn() => [count($square), Unit::One]);
new class extends Square {
    #[Override]
    function secret() {}
};
