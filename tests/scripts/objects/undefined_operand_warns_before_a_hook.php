<?php
set_error_handler(fn($level, $message) => print("$message\n"));
class Hooked {
    public $virtual { get { echo "get\n"; return 2; } set { echo "set $value\n"; } }
    function __get($name) { echo "__get\n"; return 3; }
    function __set($name, $value) { echo "__set $value\n"; }
}
$hooked = new Hooked;
$hooked->virtual += $missing;
$hooked->magic += $missing;
$list = [$hooked];
$list[0]->virtual .= $missing;
