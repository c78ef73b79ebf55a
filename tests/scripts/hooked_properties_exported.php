<?php
#[AllowDynamicProperties]
class Shape
{
    public $sides = 4;
    public $area { get => 16; }
    public $scale = 2 { get => $this->scale * 10; }
    private $secret { get => 7; }
    public $sink { set {} }
    protected $hidden = 1;
    public int $unset;
    public $last = 3;

    function query() { return http_build_query($this); }
}
$shape = new Shape;
$shape->extra = 5;
var_export($shape);
echo "\n", http_build_query($shape), "\n", $shape->query(), "\n";
