<?php // Serializing and unserializing a large graph of small objects.
class Nd
{
    protected $attrs;
    public $l;
    public $r;
    private $name;
    function __construct($d)
    {
        $this->attrs = ['start' => $d, 'end' => $d * 2];
        $this->name = "n$d";
        if ($d) {
            $this->l = new Nd($d - 1);
            $this->r = new Nd($d - 1);
        }
    }
}
$x = new Nd(13);
$t = 0;
for ($i = 0; $i < 8; $i++) {
    $s = serialize($x);
    $x = unserialize($s);
    $t += strlen($s);
}
echo $t, "\n";
