<?php
class Box { public int $size; }
$box = new Box;
try {
    $box->size = new ArrayObject;
} catch (TypeError $error) {
    echo spl_object_id($error), ' ', spl_object_id(new Box), "\n";
}
