<?php // Appending to long strings held in a property, an element, a static and by plain concatenation.
class B
{
    public $s = '';
    static $t = '';
    public array $p = ['k' => ''];
}
$b = new B();
$x = '';
$g = '';
function add(&$r, $v)
{
    $r .= $v;
}
for ($i = 0; $i < 180000; $i++) {
    $b->s .= 'ab';
    B::$t .= $i & 7;
    $b->p['k'] .= 'c';
    $x = $x . 'd';
    add($g, 'e');
}
echo strlen($b->s . B::$t . $b->p['k'] . $x . $g), "\n";
