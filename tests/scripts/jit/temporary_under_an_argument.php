<?php
class Holder { function __construct(public $inner) {} }
class Noisy extends Holder { function __destruct() { echo "destroyed, "; } }
class Magic { function __get($name) { echo "asked, "; return 1; } }

function ids($value) {
    $objects = [new stdClass, new stdClass, new stdClass];
    return implode(' ', array_map('spl_object_id', $objects));
}
function nest() { return new Holder(new Holder(new Holder(1))); }
function listed() { return [new Holder([new Holder(1)])]; }

$seen = '';
for ($i = 0; $i < 300; $i++) {
    $seen .= ids(nest()->inner->inner->inner) . ids(value: nest()->inner->inner->inner) . ids(listed()[0]->inner[0]->inner);
}
echo substr($seen, 0, 45), "\n", md5($seen), "\n";

function noisy() { return new Noisy(new Magic); }
var_dump(noisy()->inner->anything);
