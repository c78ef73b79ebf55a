<?php
function outer(...$arguments) { return array_map("middle", [1]); }
function middle($n) { $n = "changed"; return @inner([1], 1.0, null, "a text of more than fifteen bytes", false); }
function inner($list) { return "held" . strlen($list); }
function last() { echo error_reporting(), " ", error_get_last()["line"], "\n"; absent(); }
register_shutdown_function("last");
outer(1, name: "value");
