<?php
class Failing {
    function __construct(public $name) {}
    function __destruct() { throw new Exception($this->name); }
}
set_exception_handler(function ($e) { echo 'handled ', $e->getMessage(), "\n"; });
$shared = $also = new Failing('shared');
$first = new Failing('first');
$second = new Failing('second');
