<?php
require __DIR__ . '/attempt.inc';

enum Suit: string { case Hearts = 'H'; case Spades = 'S'; }
class Names {
    const A = 'B';
    const B = 'found';
    const INDIRECT = self::{self::A};
    const JOINED = Suit::{'Hea' . 'rts'};
    const BROKEN = self::{self::LIST};
    const LIST = [];
    private const HIDDEN = 1;
}
function said($value) { echo "[$value]"; return $value; }
[$class, $object, $null] = ['Names', new stdClass, null];
attempt(
    fn() => Names::INDIRECT,
    fn() => Names::JOINED,
    fn() => Names::BROKEN,
    fn() => $class::{'A'},
    fn() => Names::{Names::{'A'}},
    fn() => said('Names')::{said('B')},
    fn() => Missing::{said('B')},
    fn() => Suit::{said('Spades')}->value,
    fn() => Suit::{said('Clubs')},
    fn() => Names::{said('CLASS')},
    fn() => Names::{said('HIDDEN')},
    fn() => Names::{$null},
    fn() => Names::{$object},
    fn() => Names::{$undefined},
    fn() => $null::{'A'},
);
for ($i = 0, $text = ''; $i < 300; $i++) $text .= Suit::{$i % 100 ? 'Hearts' : 'Spades'}->value;
echo substr_count($text, 'S'), "\n";
