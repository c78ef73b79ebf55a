<?php
// The first object of a class sets the order of names that later ones are expected to have. Any other must still be read.
set_error_handler(function ($level, $message) { echo "[$message] "; });

#[AllowDynamicProperties]
class Row
{
    public $a;
    protected ?int $b = null;
    private $c;

    public function __wakeup() { echo 'woken '; }
}

[$a, $b, $c] = ['s:1:"a";', "s:4:\"\0*\0b\";", "s:6:\"\0Row\0c\";"];
$texts = [
    'usual' => "O:3:\"Row\":3:{{$a}i:1;{$b}i:2;{$c}a:0:{}}",
    'fewer' => "O:3:\"Row\":1:{{$a}i:1;}",
    'more' => "O:3:\"Row\":4:{{$a}i:1;{$b}i:2;{$c}i:3;s:1:\"d\";i:4;}",
    'another order' => "O:3:\"Row\":3:{{$a}i:1;{$c}i:3;{$b}i:2;}",
    'another case' => "O:3:\"ROW\":2:{{$a}i:1;{$b}i:2;}",
    'another visibility' => "O:3:\"Row\":2:{{$a}i:1;s:1:\"b\";i:2;}",
    'a name twice' => "O:3:\"Row\":3:{{$a}i:1;{$b}i:2;{$a}i:3;}",
    'a name twice, and repeated' => "a:2:{i:0;O:3:\"Row\":2:{{$a}i:1;{$a}i:3;}i:1;R:3;}",
    'nested' => "O:3:\"Row\":3:{{$a}O:3:\"Row\":2:{{$a}i:5;{$c}i:6;}{$b}i:2;{$c}r:2;}",
    'a reference' => "O:3:\"Row\":3:{{$a}i:1;{$b}R:2;{$c}R:2;}",
    'a wrong type' => "O:3:\"Row\":2:{{$a}i:1;{$b}s:1:\"x\";}",
    'a malformed value' => "O:3:\"Row\":3:{{$a}i:1;{$b}i:x;{$c}i:3;}",
    'cut short' => "O:3:\"Row\":3:{{$a}i:1;{$b}i:2;}",
];
foreach ($texts as $name => $text) {
    echo "$name: ";
    try {
        echo strtr(serialize(unserialize($text)), "\0", '~'), "\n";
    } catch (TypeError $error) {
        echo $error->getMessage(), "\n";
    }
}
echo get_class(unserialize($texts['usual'], ['allowed_classes' => ['Other']])), "\n";

// Empty arrays share one block, and stay values of their own.
[$one, $other] = unserialize('a:2:{i:0;a:0:{}i:1;a:0:{}}');
$one[] = 1;
echo count($one), count($other), "\n";
