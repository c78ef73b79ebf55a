<?php
set_include_path('.');
var_dump(include "first\0second");
try {
    require_once "first\0second";
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
