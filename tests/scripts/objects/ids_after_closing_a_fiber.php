<?php
function ids() {
    $objects = [new stdClass, new stdClass, new stdClass, new stdClass];
    echo implode(' ', array_map('spl_object_id', $objects)), "\n";
}
function holds_an_object() {
    $held = new stdClass;
    try {
        Fiber::suspend();
    } finally {
        ids();
    }
}
$fiber = new Fiber('holds_an_object');
$fiber->start();
$fiber = null;
ids();
