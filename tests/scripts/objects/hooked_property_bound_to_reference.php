<?php
class Hooked {
    public $backed = 2 { get { echo "get\n"; return $this->backed; } }
    public $virtual { get { echo "get\n"; return 1; } }
    public $object { get { echo "get\n"; return new stdClass; } }
    public $lent = 3 { &get { echo "get\n"; return $this->lent; } }
    public $setter = 4 { set => $value; }
    public $only { set { echo "set\n"; } }
}
$hooked = new Hooked;
$number = 1;
foreach (['backed', 'virtual', 'object', 'lent', 'setter', 'only'] as $name) {
    try {
        $hooked->$name = &$number;
    } catch (Error $error) {
        echo "$name: ", $error->getMessage(), "\n";
    }
}
