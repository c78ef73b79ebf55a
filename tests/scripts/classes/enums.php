<?php
require __DIR__ . '/attempt.inc';

interface Labelled { function label(): string; }
trait Listing {
    static function names(): array { return array_map(fn($case) => $case->name, self::cases()); }
}
enum Suit: string implements Labelled {
    use Listing;
    const Wild = self::Spades;
    case Hearts = 'H';
    case Spades = 'S';
    case One = '1';
    function label(): string { return strtolower($this->name); }
}
enum Level: int {
    case Low = 0;
    case High = 1 << 4;
}
enum Unit { case Only; }

var_dump(Suit::Wild === Suit::Spades, Suit::Hearts->label(), Suit::names(), Level::cases(), Unit::cases());
var_dump(Unit::Only instanceof UnitEnum, Unit::Only instanceof BackedEnum, class_implements('Suit'));
foreach (['H', 'h', 1, '01', 16, '16', 16.0, true, null, []] as $value) {
    attempt(fn() => Suit::from($value));
    attempt(fn() => Level::tryFrom($value));
}
attempt(fn() => Level::from(3));
attempt(fn() => Level::from());
attempt(fn() => Unit::from(1));
attempt(fn() => eval('declare(strict_types=1); return Suit::from(1);'));
attempt(fn() => clone Unit::Only);
attempt(function () { $case = Level::Low; $case->value = 1; });
attempt(function () { $case = Level::Low; $case->other = 1; });

enum Twice: int { case A = 1; case B = 1; }
enum Mistyped: int { case A = 'a'; }
attempt(fn() => Twice::A);
attempt(fn() => Mistyped::from(1));
