<?php
echo __COMPILER_HALT_OFFSET__, " ", constant("__COMPILER_HALT_OFFSET__"), "\n";
$name = "__COMPILER_HALT_OFFSET__";
var_dump(defined($name), eval('return defined($name);'));
define("__COMPILER_HALT_OFFSET__", 1);
__halt_compiler(); anything { at all
