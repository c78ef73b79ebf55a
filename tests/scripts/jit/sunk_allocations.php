<?php
// Objects and lists that a trace does not make, until an exit needs them. Ids show any slip.

class Money {
    public $notes = [];
    public int $unset;
    function __construct(public $amount, public $currency) {}
    function times($factor) { return new Money($this->amount * $factor, $this->currency . ''); }
    function plus($other, $i) {
        $same = $this;
        if ($i % 37 == 36) { $GLOBALS['kept'][] = $same; $same->amount++; }
        if ($i == 222) var_dump($this, $other);
        return new Money($this->amount + $other->amount, $other->currency);
    }
}
function pair($i) { return ["p$i", $i < 250 ? $i : [$i], $i / 8]; }
function run() {
    for ($i = $sum = 0; $i < 400; $i++) {
        $sum += new Money($i, "c$i")->times($i > 300 ? PHP_INT_MAX : 2)->plus(new Money(1.5, 'd'), $i)->amount;
        [$name, , $eighth] = pair($i);
        $sum += strlen($name) + $eighth + count(['a' => $i, 'b' => $i % 5 ? 1 : intdiv(1, $i - 395 ?: 1), 'c' => null]);
    }
    return $sum;
}
$kept = [];
var_dump(run());
echo implode(' ', array_map(fn($money) => spl_object_id($money) . ":$money->amount", $kept)), "\n";
echo implode(' ', array_map(spl_object_id(...), [new stdClass, new stdClass, new stdClass, new stdClass])), "\n";

// A literal that an exception leaves half made.
function record($i) { return ['id' => $i, 'share' => intdiv(1000, 290 - $i), 'tags' => [$i, "t$i"]]; }
for ($i = 0, $text = ''; $i < 300; $i++) {
    try { $text = md5($text . json_encode(record($i))); } catch (DivisionByZeroError) { echo "skipped $i\n"; }
}
echo $text, "\n";
