<?php
require __DIR__ . '/attempt.inc';

enum Side { case Left; }
class Plain { public $open = 1; protected ?int $typed = null; private $own = [1.5]; }
class Sleeper { public $kept = 1; private $own = 2; public $lost; function __sleep() { return ['kept', 'own', 'none']; } function __wakeup() { echo "woken\n"; } }
class Packed { public $data; function __serialize() { return [5, 'a' => $this]; } function __unserialize($data) { $this->data = $data[0]; } }

$plain = new Plain;
$shared = [1, 2];
$shared[2] = &$shared[0];
foreach ([[null, true, -5, 0.1, -INF, "a\"b", ['k' => []]], [$plain, $plain], $shared, Side::Left, new Sleeper, new Packed, (object) [1], new ArrayObject([1])] as $value) {
    $text = serialize($value);
    echo strtr($text, "\0", '~'), "\n";
    attempt(fn() => unserialize($text));
}
attempt(fn() => serialize(fn() => 1), fn() => serialize(new class {}), fn() => unserialize('O:7:"Closure":0:{}'));
attempt(fn() => serialize(unserialize('O:4:"None":1:{s:1:"a";i:1;}')), fn() => unserialize('O:5:"Plain":0:{}', ['allowed_classes' => false]));
foreach (['', 'x', 'i:1', 'i:1;i:2;', 's:5:"a";', 'a:1:{}', 'a:1:{i:0;R:9;}', 'E:9:"Side:None";', 'O:5:"Plain":1:{s:5:"typed";s:1:"1";}'] as $text) {
    attempt(fn() => unserialize($text));
}
attempt(fn() => unserialize('a:1:{i:0;a:1:{i:0;i:1;}}', ['max_depth' => 1]));
